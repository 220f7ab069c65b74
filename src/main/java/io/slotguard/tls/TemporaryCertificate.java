package io.slotguard.tls;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** A certificate for trying slotguard out. Its keys stay in memory. */
final class TemporaryCertificate {
  private static final Logger LOG = Logger.getLogger(TemporaryCertificate.class);

  private TemporaryCertificate() {}

  static Identity create(String host) {
    Identity authority = Issuer.newAuthority(Instant.now());
    try {
      Path file = Files.createTempFile("slotguard-ca-", ".crt");
      file.toFile().deleteOnExit();
      Files.writeString(file, Pem.of(authority.chain()));
      LOG.infof("No certificate was given, so this one is temporary. Its CA is in %s", file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    List<String> hosts = Stream.of("localhost", "127.0.0.1", "::1", host).distinct().toList();
    return Issuer.issue(authority, hosts, Instant.now());
  }
}
