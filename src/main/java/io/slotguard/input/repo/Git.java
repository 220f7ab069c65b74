package io.slotguard.input.repo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.slotguard.input.InputFiles;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.InputLimits;
import io.slotguard.manifest.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a repository's history. It runs no hook or filter, and leaves the work tree and the index
 * alone.
 */
public final class Git {
  private static final Pattern REMOTE =
      Pattern.compile("(?m)^\\s*url\\s*=\\s*(\\w+://\\S+|\\S+@\\S+)");
  private static final Pattern BLOB = Pattern.compile("(\\d+) blob (\\w+) +(\\d+)\t([^\0]+)\0");

  private Git() {}

  /**
   * Whether a URL may be the repository's own. A fork has another owner, so only the name counts.
   */
  static Predicate<String> isRemoteOf(Path root) {
    List<String> names =
        REMOTE
            .matcher(TreeFiles.textOf(root.resolve(".git/config")))
            .results()
            .map(url -> nameOf(url.group(1)))
            .toList();
    return url -> names.isEmpty() || names.contains(nameOf(url));
  }

  private static String nameOf(String url) {
    return url.toLowerCase(Locale.ROOT).replaceFirst("(\\.git)?/*$", "").replaceFirst(".*[/:]", "");
  }

  /** A copy of a revision's manifests, charts and kustomizations. */
  public static TemporaryFolder revision(Path root, String reference) {
    String unknown =
        "--base-ref "
            + Text.quoted(reference)
            + " is no revision of a Git repository at "
            + TreeFiles.shown(root)
            + "; in a shallow clone, fetch it first";
    String listing =
        new String(
            run(root, "", unknown, "ls-tree", "-r", "-z", "-l", "--end-of-options", reference),
            UTF_8);
    List<MatchResult> all =
        BLOB.matcher(listing)
            .results()
            .filter(blob -> !Path.of(blob.group(4)).normalize().startsWith(".."))
            .toList();
    Set<Path> built =
        all.stream()
            .map(blob -> root.resolve(blob.group(4)))
            .filter(file -> file.endsWith(Chart.DEFINITION) || Overlay.isKustomization(file))
            .map(Path::getParent)
            .collect(Collectors.toSet());
    List<MatchResult> blobs =
        all.stream()
            .filter(blob -> Long.parseLong(blob.group(3)) <= InputLimits.OBJECT_BYTES)
            .filter(
                blob ->
                    InputFiles.isManifest(Path.of(blob.group(4)))
                        || built.stream().anyMatch(root.resolve(blob.group(4))::startsWith))
            .toList();
    ByteBuffer contents =
        ByteBuffer.wrap(
            run(
                root,
                blobs.stream().map(blob -> blob.group(2) + "\n").collect(joining()),
                unknown,
                "cat-file",
                "--batch="));
    try {
      TemporaryFolder copy = new TemporaryFolder();
      for (MatchResult blob : blobs) {
        byte[] content = new byte[Integer.parseInt(blob.group(3))];
        contents.position(contents.position() + 1).get(content).get();
        // A link is read through, in the work tree.
        copy.write(
            Path.of(blob.group(4)),
            blob.group(1).equals("120000")
                ? TreeFiles.textOf(root.resolve(blob.group(4))).getBytes(UTF_8)
                : content);
      }
      copy.write(
          Path.of(".git/config"), TreeFiles.textOf(root.resolve(".git/config")).getBytes(UTF_8));
      // Built dependencies are seldom committed.
      for (Path archive :
          built.stream()
              .flatMap(chart -> TreeFiles.filesIn(chart.resolve("charts")))
              .filter(file -> file.toString().endsWith(".tgz"))
              .toList()) {
        if (!Files.exists(copy.path().resolve(root.relativize(archive)))) {
          copy.write(root.relativize(archive), Files.readAllBytes(archive));
        }
      }
      return copy;
    } catch (IOException failure) {
      throw new InputException("--base-ref: " + InputException.describe(failure));
    }
  }

  private static byte[] run(Path root, String input, String refusal, String... arguments) {
    Tool.Result result =
        Files.exists(root.resolve(".git"))
            ? new Tool(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList(), root)
                .run(input.getBytes(UTF_8))
            : null;
    if (result == null || !result.succeeded()) {
      throw new InputException(refusal);
    }
    return result.output();
  }
}
