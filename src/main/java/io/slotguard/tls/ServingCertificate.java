package io.slotguard.tls;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.slotguard.kube.Complaints;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Text;
import io.vertx.core.http.ClientAuth;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.JdkSSLEngineOptions;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.TrustOptions;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.KeyManagerFactory;
import org.jboss.logging.Logger;

/**
 * Gives the HTTPS server its certificate and client CAs, and swaps them in place when they change.
 * While the source is broken, the last good ones stay.
 */
@Singleton
final class ServingCertificate implements HttpServerOptionsCustomizer {
  private static final Logger LOG = Logger.getLogger(ServingCertificate.class);

  /** Ahead of all that reads a request. */
  private static final int RECHECK_PRIORITY = 1000;

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("certificates", true));
  private final Supplier<Identity> source;
  private final Duration period;
  private final ServedKeys keys;
  private final KeyManagerFactory keyManager;
  private final Optional<ClientCas> clientCas;

  private final Complaints complaints = new Complaints(ServingCertificate.class);

  ServingCertificate(TlsSettings settings, Provider<KubernetesClient> client)
      throws GeneralSecurityException {
    source = settings.certificate().open(client);
    period = settings.certificate().period();
    keys = new ServedKeys(source.get());
    keyManager = keys.manager();
    clientCas = Optional.ofNullable(settings.clientCas());
  }

  @Override
  public void customizeHttpsServer(HttpServerOptions options) {
    options.setKeyCertOptions(KeyCertOptions.wrap(keyManager));
    options.setSslEngineOptions(new JdkSSLEngineOptions().setPooledHeapBuffers(true));
    clientCas.ifPresent(
        cas -> options.setTrustOptions(TrustOptions.wrap(cas)).setClientAuth(ClientAuth.REQUIRED));
  }

  void install(@Observes Filters filters) {
    clientCas.ifPresent(cas -> filters.register(cas::recheck, RECHECK_PRIORITY));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // refresh reports its own failures
  void start(@Observes StartupEvent started, MeterRegistry meters) {
    Gauge.builder(
            "slotguard.certificate.expiry.timestamp", () -> keys.current.expiry().getEpochSecond())
        .baseUnit("seconds")
        .description("When the certificate that this replica serves expires")
        .register(meters);
    announce();
    timer.scheduleWithFixedDelay(
        this::refresh, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }

  void stop(@Observes ShutdownEvent stopping) {
    timer.shutdownNow();
  }

  private void refresh() {
    try {
      Identity latest = source.get();
      if (!latest.chain().equals(keys.current.chain())) {
        keys.current = latest;
        announce();
      }
      clientCas.ifPresent(ClientCas::reread);
      complaints.clear();
    } catch (RuntimeException failure) {
      String problem =
          failure instanceof InputException
              ? String.valueOf(failure.getMessage())
              : failure.toString();
      complaints.add("Still serving the last good certificate: " + Text.printable(problem));
    }
  }

  private void announce() {
    Identity identity = keys.current;
    if (identity.expiry().isBefore(Instant.now())) {
      LOG.warnf("Serving an expired certificate, which the API server will refuse: %s", identity);
    } else {
      LOG.infof("Serving the certificate with %s", identity);
    }
  }
}
