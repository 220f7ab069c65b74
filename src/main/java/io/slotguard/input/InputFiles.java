package io.slotguard.input;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.slotguard.manifest.Document;
import io.slotguard.manifest.Documents;
import io.slotguard.manifest.FieldException;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Misspellings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads the files, folders and standard input that a command is given. */
public final class InputFiles {
  public static final String STANDARD_INPUT = "-";

  private static final Pattern MANIFEST = Pattern.compile("(?i).*\\.(ya?ml|json)");
  private static final int LONGEST_BLANK_FILE = 16;

  private final InputStream standardInput;
  private final Problems problems;
  private final KustomizePatches patches;

  /** How a file came to be read, which decides whether it may be passed over. */
  public enum Role {
    NAMED,
    /** In a folder, a file that cannot be read is an error only if it may bear on a job. */
    FOUND,
    /** Of what exists in a cluster, no object may be unreadable, and no file empty. */
    CLUSTER
  }

  /**
   * Takes a document, and whether it was found. It may refuse one with a {@link FieldException}.
   */
  public interface Sink {
    void accept(Document document, boolean isFound);
  }

  public InputFiles(InputStream standardInput, Problems problems) {
    this.standardInput = standardInput;
    this.problems = problems;
    this.patches = new KustomizePatches();
  }

  /** Reads all that can be read of a file or a folder. */
  public void read(String input, Role role, Sink sink) {
    read(input, role, file -> false, sink);
  }

  /** The same, without the files that are read as parts of something else. */
  void read(String input, Role role, Predicate<Path> isPart, Sink sink) {
    try {
      if (input.equals(STANDARD_INPUT)) {
        parse(
            standardInput, Document.STANDARD_INPUT_NAME, role, each -> deliver(each, false, sink));
        return;
      }
      Path path = Path.of(input);
      boolean isFolder = Files.isDirectory(path);
      List<Path> files = isFolder ? manifestsIn(path) : List.of(path);
      if (files.isEmpty() && role == Role.CLUSTER) {
        problems.skip(input, 0, "a folder with no YAML or JSON file");
      }
      // A kustomization may list a patch that lies beside its own folder.
      files.forEach(patches::searchAbove);
      for (Path file : files.stream().filter(isPart.negate()).toList()) {
        if (patches.contains(file) && isFolder && !Sign.in(file).contains(Sign.FLINK_KIND)) {
          problems.count("kustomize patch file", count -> "of no Flink kind");
        } else if (patches.contains(file)) {
          problems.skip(file.toString(), 0, "a kustomize patch, whose kustomization was not built");
        } else {
          readFile(file, isFolder || role == Role.FOUND, role, sink);
        }
      }
    } catch (IOException | InvalidPathException failure) {
      problems.error(input, 0, InputException.describe(failure));
    } catch (InputException unreadable) {
      problems.error(unreadable);
    }
  }

  public static boolean isManifest(Path file) {
    return MANIFEST.matcher(file.toString()).matches();
  }

  boolean isPatch(Path file) {
    return patches.contains(file);
  }

  /** In order of their paths. Hidden files and folders are passed over. */
  private List<Path> manifestsIn(Path folder) {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> children = Files.list(folder)) {
      for (Path child : children.toList()) {
        String name = String.valueOf(child.getFileName());
        if (name.startsWith(".")) {
          continue;
        }
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          files.addAll(manifestsIn(child));
        } else if (isManifest(child) && Files.isRegularFile(child)) {
          files.add(child);
        }
      }
    } catch (IOException | UncheckedIOException failure) {
      problems.error(folder.toString(), 0, InputException.describe(failure));
    }
    Collections.sort(files);
    return files;
  }

  private void readFile(Path file, boolean isFound, Role role, Sink sink) {
    try (InputStream bytes = Files.newInputStream(file)) {
      if (isFound) {
        readFound(bytes, file, role, sink);
      } else {
        parse(bytes, file.toString(), role, document -> deliver(document, false, sink));
      }
    } catch (IOException failure) {
      problems.error(file.toString(), 0, InputException.describe(failure));
    } catch (InputException unreadable) {
      problems.error(unreadable);
    }
  }

  private void readFound(InputStream bytes, Path file, Role role, Sink sink) throws IOException {
    List<Document> documents = new ArrayList<>();
    try {
      parse(bytes, file.toString(), role, documents::add);
    } catch (InputException error) {
      Set<Sign> signs = Sign.in(file);
      if (signs.contains(Sign.TEMPLATE)) {
        documents.clear();
        if (signs.contains(Sign.FLINK_KIND)) {
          skipTemplate(file.toString(), 0);
        } else {
          problems.count("unrendered template", count -> "with no Flink kind");
        }
      } else if (signs.contains(Sign.CAPACITY)
          || signs.contains(Sign.DECLARATION)
          || (role == Role.CLUSTER
              && (error.line() == 0 || signs.contains(Sign.KUBERNETES_OBJECT)))) {
        problems.error(error);
      } else {
        problems.count(
            "unreadable file",
            count -> "with nothing about Flink" + (count == 1 ? ": " : ", such as ") + file);
      }
    }
    documents.forEach(document -> deliver(document, true, sink));
  }

  private static void parse(InputStream stream, String file, Role role, Consumer<Document> sink)
      throws IOException {
    byte[] start = stream.readNBytes(LONGEST_BLANK_FILE);
    if (role == Role.CLUSTER
        && start.length < LONGEST_BLANK_FILE
        && !new String(start, US_ASCII).matches("(?s).*\\p{Graph}.*")) {
      throw new InputException(
          file, 0, "is empty, as a failed `slotguard snapshot >FILE` leaves it");
    }
    Documents.read(new SequenceInputStream(new ByteArrayInputStream(start), stream), file, sink);
  }

  void skipTemplate(String file, int line) {
    problems.skip(file, line, "an unrendered template; check the output of `helm template`");
  }

  void deliver(Document document, boolean isFound, Sink sink) {
    try {
      Misspellings.check(document, problems::note);
      sink.accept(document, isFound);
    } catch (FieldException problem) {
      if (isFound && problem.field().in(document.json()).asText().contains("{{")) {
        skipTemplate(document.file(), document.line());
      } else {
        problems.error(document.file(), document.lineOf(problem.field()), problem.getMessage());
      }
    }
  }
}
