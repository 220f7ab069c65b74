package io.slotguard.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.slotguard.manifest.InputLimits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** What the raw text of a file tells, whether or not it is valid YAML or JSON. */
public enum Sign {
  /**
   * An ingress template has {{name}} in it too, but no dot, dollar, dash or blank after the braces.
   */
  TEMPLATE("\\{\\{[-.$ ]|\\{\\{(if|end|range|with|include|toYaml|/\\*)|\\{%"),
  FLINK_KIND(Sign.KIND + "Flink|flink\\.apache\\.org/v"),
  FLINK_WORD("(?i)flink(?!-(kubernetes-)?operator)|taskmanager|parallelism"),
  /** Of Argo CD or Flux. */
  DECLARATION("argoproj\\.io/v|(helm|kustomize)\\.toolkit\\.fluxcd\\.io/v"),
  CAPACITY(Sign.KIND + "(Flink|ResourceQuota|LimitRange)|flink\\.apache\\.org|slotguard\\.io/v"),
  KUBERNETES_OBJECT("apiVersion");

  private static final String KIND = "kind[\"']?\\s*+:\\s*+[\"']?";

  @SuppressWarnings("ImmutableEnumChecker")
  private final Pattern words;

  Sign(String words) {
    this.words = Pattern.compile(words);
  }

  /** None for a file that cannot be read. */
  public static Set<Sign> in(Path file) {
    String text = textOf(file);
    return Stream.of(values())
        .filter(sign -> sign.words.matcher(text).find())
        .collect(Collectors.toSet());
  }

  /** Whether a file holds objects, and names no chart or folder to deploy. */
  public static boolean isPlainManifest(Path file) {
    String text = textOf(file);
    return text.contains("apiVersion")
        && text.contains("kind")
        && !text.contains("argoproj.io/v")
        && !text.contains("toolkit.fluxcd.io/v");
  }

  /** Without its zero bytes, UTF-16 shows the same words. So does a packed chart, once unzipped. */
  static String textOf(Path file) {
    try (InputStream stored = Files.newInputStream(file);
        InputStream bytes =
            file.toString().endsWith(".tgz") ? new GZIPInputStream(stored) : stored) {
      return new String(bytes.readNBytes(InputLimits.OBJECT_BYTES), ISO_8859_1).replace("\0", "");
    } catch (IOException unreadable) {
      return "";
    }
  }
}
