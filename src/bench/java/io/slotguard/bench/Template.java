package io.slotguard.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;

/** A JSON file of the benchmark with {@code ${name}} holes, filled in on one line. */
final class Template {
  static final Path FOLDER = Path.of("src/bench/resources");

  /** Text and the names of holes, by turns. */
  private final String[] parts;

  Template(String name) {
    try {
      String text = Files.readString(FOLDER.resolve(name + ".json")).replaceAll("\\R *", "");
      parts = text.replaceAll("\\$\\{(\\w+)}", "\0$1\0").split("\0");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  String with(Map<String, ?> values) {
    StringBuilder text = new StringBuilder(8192);
    for (int i = 0; i < parts.length; i++) {
      text.append(i % 2 == 0 ? parts[i] : Objects.requireNonNull(values.get(parts[i]), parts[i]));
    }
    return text.toString();
  }
}
