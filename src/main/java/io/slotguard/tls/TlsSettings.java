package io.slotguard.tls;

import java.nio.file.Path;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the serving certificate comes from.
 *
 * @param clientCa when given, callers need a certificate that one of these CAs signed
 */
public record TlsSettings(Source source, @Nullable Path clientCa) {
  // The command line is parsed before Quarkus boots, so there is no bean to hand this to.
  private static volatile @Nullable TlsSettings current;

  static TlsSettings current() {
    return Objects.requireNonNull(current, "serve has not been started");
  }

  /** Reads the files once, so that a bad one is refused before anything boots. */
  public static void setCurrent(TlsSettings settings) {
    if (settings.source() instanceof FromFiles files) {
      files.read();
    }
    settings.readClientCas();
    current = settings;
  }

  List<X509Certificate> readClientCas() {
    if (clientCa == null) {
      return List.of();
    }
    String name = "--client-ca " + clientCa;
    return Pem.certificates(Pem.read(clientCa, name), name);
  }

  public sealed interface Source {}

  /** PEM files that someone else renews. */
  public record FromFiles(Path certificate, Path key) implements Source {
    Identity read() {
      String certificateName = "--tls-cert " + certificate;
      String keyName = "--tls-key " + key;
      return Identity.parse(
          Pem.read(certificate, certificateName), certificateName, Pem.read(key, keyName), keyName);
    }
  }

  /** Made at the start, for loopback and {@code host}. */
  public record Temporary(String host) implements Source {}

  /**
   * Made and rotated by slotguard, in a Secret that its replicas share.
   *
   * @param webhookConfiguration the name of both the validating and the mutating configuration
   * @param overlap how long each step of a CA rotation stands before the next
   */
  public record SelfManaged(
      String namespace,
      String secret,
      String service,
      String webhookConfiguration,
      Duration overlap)
      implements Source {}
}
