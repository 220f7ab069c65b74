package io.slotguard.cli;

import static java.util.Objects.requireNonNullElse;

import io.slotguard.load.History;
import io.slotguard.load.Load;
import io.slotguard.load.Prometheus;
import io.slotguard.load.RightSizing;
import io.slotguard.manifest.InputException;
import io.slotguard.review.Review;
import io.slotguard.tls.Pem;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code size} and {@code audit} learn what jobs have used. */
final class LoadOptions {
  private static final String TOKEN = "SLOTGUARD_PROMETHEUS_TOKEN";
  private static final String HEADERS = "SLOTGUARD_PROMETHEUS_HEADERS";
  private static final Duration LONGEST_HISTORY = Duration.ofDays(90);

  @Option(
      names = "--prometheus",
      paramLabel = "URL",
      description = "Size each slot by what it has used.")
  private @Nullable String address;

  @Option(
      names = "--history",
      paramLabel = "DURATION",
      description = "How far back to read. Default: 7d.")
  private Duration length = Duration.ofDays(7);

  @Option(
      names = "--least-history",
      paramLabel = "DURATION",
      description = "With less, a resource stays as it is. Default: 20h.")
  private Duration least = Duration.ofHours(20);

  @Option(
      names = "--prometheus-token-file",
      paramLabel = "FILE",
      description = "A bearer token. Or set " + TOKEN + ".")
  private @Nullable Path tokenFile;

  @Option(
      names = "--prometheus-header-file",
      paramLabel = "FILE",
      description = "Lines of NAME: VALUE. Or set " + HEADERS + ".")
  private @Nullable Path headerFile;

  @Option(names = "--prometheus-ca", paramLabel = "FILE", description = "The CA to trust, in PEM.")
  private @Nullable Path authority;

  @Option(
      names = "--prometheus-timeout",
      paramLabel = "DURATION",
      description = "For each query. Default: 2m.")
  private Duration timeout = Duration.ofMinutes(2);

  boolean isGiven() {
    return address != null;
  }

  /**
   * Each workload's load, of those whose name begins with {@code prefix}. Null where none was asked
   * for.
   */
  @Nullable Function<Review, @Nullable Load> read(String prefix, Consumer<String> progress) {
    if (address == null) {
      return null;
    }
    if (length.isZero() || timeout.isZero() || length.compareTo(LONGEST_HISTORY) > 0) {
      throw new InputException(
          "--history must be from 1s to 90d, and --prometheus-timeout above 0");
    }
    History history =
        History.read(
            new Prometheus(uri(address), headers(), tls(), timeout), length, prefix, progress);
    return review -> RightSizing.of(history, least, review);
  }

  /** A URL that is refused is not repeated, since it may hold a password. */
  private static URI uri(String text) {
    try {
      URI uri = new URI(text);
      if (text.matches("https?://[^@?#]+") && uri.getHost() != null) {
        return uri;
      }
    } catch (URISyntaxException quotesTheText) {
      // Refused below.
    }
    throw new InputException(
        "--prometheus must be an http or https URL, with no user, password or query");
  }

  private Map<String, String> headers() {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line :
        secret(headerFile, HEADERS).lines().filter(each -> !each.isBlank()).toList()) {
      String[] sides = line.split(":", 2);
      if (sides.length < 2) {
        throw new InputException("each header for Prometheus must be a line of NAME: VALUE");
      }
      headers.put(sides[0].strip(), sides[1].strip());
    }
    String token = secret(tokenFile, TOKEN).strip();
    if (!token.isEmpty()) {
      headers.put("Authorization", "Bearer " + token);
    }
    return headers;
  }

  private static String secret(@Nullable Path file, String variable) {
    try {
      return file == null
          ? requireNonNullElse(System.getenv(variable), "")
          : Files.readString(file).replace("\uFEFF", "");
    } catch (IOException failure) {
      throw new InputException(file + ": " + InputException.describe(failure));
    }
  }

  private SSLContext tls() {
    try {
      if (authority == null) {
        return SSLContext.getDefault();
      }
      TrustManager[] trust = {Pem.trustIn(authority, "--prometheus-ca " + authority)};
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust, null);
      return context;
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException(failure);
    }
  }
}
