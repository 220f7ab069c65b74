package io.slotguard.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.slotguard.manifest.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.PrivateKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;

/** Reads and writes PEM text. Errors start with {@code source}, which says where it came from. */
public final class Pem {
  private static final int LARGEST_FILE = 1 << 20;
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z ]+)-----.*?(-----END \\1-----|\\z)", Pattern.DOTALL);

  private Pem() {}

  public static String read(Path file, String source) {
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new InputException(source + ": larger than 1 MiB");
      }
      return Files.readString(file, ISO_8859_1);
    } catch (IOException failure) {
      throw new InputException(source + ": " + InputException.describe(failure));
    }
  }

  public static List<X509Certificate> certificates(String text, String source) {
    byte[] blocks = String.join("\n", blocks(text, "CERTIFICATE")).getBytes(ISO_8859_1);
    if (blocks.length == 0) {
      throw new InputException(source + ": holds no PEM certificate");
    }
    try {
      return CertificateFactory.getInstance("X.509")
          .generateCertificates(new ByteArrayInputStream(blocks))
          .stream()
          .map(X509Certificate.class::cast)
          .toList();
    } catch (GeneralSecurityException failure) {
      throw new InputException(source + ": a certificate in it is damaged");
    }
  }

  /** Reads PKCS #8, and OpenSSL's older RSA and EC forms. */
  public static PrivateKey key(String text, String source) {
    List<String> blocks = blocks(text, "PRIVATE KEY");
    if (blocks.isEmpty()) {
      throw new InputException(source + ": holds no PEM private key");
    }
    if (blocks.get(0).contains("ENCRYPTED")) {
      throw new InputException(source + ": the key is encrypted; give one with no passphrase");
    }
    try (PEMParser parser = new PEMParser(new StringReader(blocks.get(0)))) {
      Object parsed = parser.readObject();
      PrivateKeyInfo key =
          parsed instanceof PEMKeyPair pair ? pair.getPrivateKeyInfo() : (PrivateKeyInfo) parsed;
      return new JcaPEMKeyConverter().getPrivateKey(key);
    } catch (IOException | RuntimeException failure) {
      throw new InputException(source + ": the key is damaged, or is not RSA, EC or Ed25519");
    }
  }

  public static String of(List<X509Certificate> certificates) {
    StringBuilder text = new StringBuilder();
    for (X509Certificate certificate : certificates) {
      try {
        text.append(block("CERTIFICATE", certificate.getEncoded()));
      } catch (CertificateEncodingException failure) {
        throw new IllegalStateException(failure);
      }
    }
    return text.toString();
  }

  public static String of(PrivateKey key) {
    return block("PRIVATE KEY", key.getEncoded());
  }

  /** Trusts the CAs that a file holds, and no other. */
  public static X509TrustManager trustIn(Path file, String source) {
    try {
      TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
      factory.init(trustStore(certificates(read(file, source), source)));
      return (X509TrustManager) factory.getTrustManagers()[0];
    } catch (GeneralSecurityException failure) {
      throw new InputException(source + ": " + failure.getMessage());
    }
  }

  /** JKS, since PKCS #12 takes milliseconds to lock and unlock each key that is added. */
  public static KeyStore trustStore(List<X509Certificate> certificates) throws KeyStoreException {
    KeyStore store =
        KeyStore.Builder.newInstance("JKS", null, new KeyStore.PasswordProtection(null))
            .getKeyStore();
    for (X509Certificate certificate : certificates) {
      store.setCertificateEntry("ca-" + store.size(), certificate);
    }
    return store;
  }

  private static List<String> blocks(String text, String kind) {
    return BLOCK
        .matcher(text)
        .results()
        .filter(block -> block.group(1).endsWith(kind))
        .map(MatchResult::group)
        .toList();
  }

  private static String block(String kind, byte[] bytes) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    return "-----BEGIN " + kind + "-----\n" + body + "\n-----END " + kind + "-----\n";
  }
}
