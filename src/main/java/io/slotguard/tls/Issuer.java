package io.slotguard.tls;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** Makes P-256 certificate authorities and serving certificates. */
public final class Issuer {
  static final Duration AUTHORITY_LIFE = Duration.ofDays(3 * 365);
  static final Duration CERTIFICATE_LIFE = Duration.ofDays(90);

  private static final Duration CLOCK_SKEW = Duration.ofHours(1);
  private static final SecureRandom RANDOM = new SecureRandom();

  private Issuer() {}

  public static Identity newAuthority(Instant now) {
    try {
      KeyPair keys = newKeys();
      // Two share a bundle during a rotation, so each has a name of its own.
      X500Principal name =
          new X500Principal("CN=slotguard-ca-" + Integer.toHexString(RANDOM.nextInt()));
      X509v3CertificateBuilder certificate =
          draft(name, name, keys, now, AUTHORITY_LIFE)
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
              .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
      return sign(certificate, keys.getPrivate(), keys);
    } catch (GeneralSecurityException | IOException | OperatorCreationException failure) {
      throw new IllegalStateException("cannot make a certificate authority", failure);
    }
  }

  /** A serving certificate for DNS names and IP addresses. */
  public static Identity issue(Identity authority, List<String> hosts, Instant now) {
    try {
      KeyPair keys = newKeys();
      GeneralName[] names = hosts.stream().map(Issuer::name).toArray(GeneralName[]::new);
      X509v3CertificateBuilder certificate =
          draft(
                  authority.certificate().getSubjectX500Principal(),
                  new X500Principal("CN=slotguard"),
                  keys,
                  now,
                  CERTIFICATE_LIFE)
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
              .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
              .addExtension(
                  Extension.extendedKeyUsage,
                  false,
                  new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
              .addExtension(Extension.subjectAlternativeName, false, new GeneralNames(names))
              .addExtension(
                  Extension.authorityKeyIdentifier,
                  false,
                  new JcaX509ExtensionUtils()
                      .createAuthorityKeyIdentifier(authority.certificate().getPublicKey()));
      return sign(certificate, authority.key(), keys);
    } catch (GeneralSecurityException | IOException | OperatorCreationException failure) {
      throw new IllegalStateException("cannot make a serving certificate", failure);
    }
  }

  private static GeneralName name(String host) {
    return new GeneralName(
        IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName, host);
  }

  private static KeyPair newKeys() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(new ECGenParameterSpec("secp256r1"));
    return generator.generateKeyPair();
  }

  private static X509v3CertificateBuilder draft(
      X500Principal issuer, X500Principal subject, KeyPair keys, Instant now, Duration life)
      throws GeneralSecurityException, IOException {
    return new JcaX509v3CertificateBuilder(
            issuer,
            new BigInteger(127, RANDOM).add(BigInteger.ONE),
            Date.from(now.minus(CLOCK_SKEW)),
            Date.from(now.plus(life)),
            subject,
            keys.getPublic())
        .addExtension(
            Extension.subjectKeyIdentifier,
            false,
            new JcaX509ExtensionUtils().createSubjectKeyIdentifier(keys.getPublic()));
  }

  private static Identity sign(X509v3CertificateBuilder draft, PrivateKey signer, KeyPair keys)
      throws GeneralSecurityException, OperatorCreationException {
    return new Identity(
        List.of(
            new JcaX509CertificateConverter()
                .getCertificate(
                    draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(signer)))),
        keys.getPrivate());
  }
}
