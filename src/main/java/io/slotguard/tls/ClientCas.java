package io.slotguard.tls;

import io.vertx.core.http.HttpConnection;
import io.vertx.ext.web.RoutingContext;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.X509TrustManager;

/** Checks callers against the CAs that {@code --client-ca} last held. */
public final class ClientCas implements X509TrustManager {
  private final Path file;
  private volatile X509TrustManager trust;

  public ClientCas(Path file) {
    this.file = file;
    this.trust = read(file);
  }

  void reread() {
    trust = read(file);
  }

  private static X509TrustManager read(Path file) {
    return Pem.trustIn(file, "--client-ca " + file);
  }

  /**
   * Hangs up on a caller whose CA has been taken away: an open connection or a resumed session
   * meets no other check.
   */
  void recheck(RoutingContext request) {
    HttpConnection connection = request.request().connection();
    try {
      checkClientTrusted(connection.peerCertificates().toArray(new X509Certificate[0]), "UNKNOWN");
      request.next();
    } catch (CertificateException | SSLPeerUnverifiedException untrusted) {
      connection.close();
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    trust.checkClientTrusted(chain, authType);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw new CertificateException("these CAs vouch for callers alone");
  }

  /** None is named, so that a caller whose own certificate is the trusted one still shows it. */
  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
