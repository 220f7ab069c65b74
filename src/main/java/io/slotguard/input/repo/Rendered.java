package io.slotguard.input.repo;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.slotguard.input.InputFiles;
import io.slotguard.manifest.Field;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Patch;
import io.slotguard.manifest.Place;
import io.slotguard.manifest.Rendering;
import io.slotguard.manifest.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Traces a field of a rendered object to the value that decides it, by trial: each value in the
 * sources that reads the same is made different, and the field then shows which it follows.
 */
final class Rendered implements Rendering {
  private static final int MOST_CANDIDATES = 60;
  private static final int MOST_SINGLE_TRIALS = 8;
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,9})(\\D.*)?");

  private final Repository repository;
  private final Source source;
  private final int index;
  private final JsonNode object;
  private final Map<Field, Place> places = new HashMap<>();

  private record Spot(Path file, String text, int start, int end) {
    String with(String value) {
      return text.substring(0, start) + value + text.substring(end);
    }

    Place place() {
      return new Place(TreeFiles.shown(file), (int) text.substring(0, start + 1).lines().count());
    }
  }

  Rendered(Repository repository, Source source, int index, JsonNode object) {
    this.repository = repository;
    this.source = source;
    this.index = index;
    this.object = object;
  }

  @Override
  public Place placeOf(Field field) {
    return places.computeIfAbsent(
        field,
        unused ->
            trace(JsonPointer.compile(field.pointer()), object, Map.of())
                .map(Spot::place)
                .orElse(source.origin()));
  }

  @Override
  public Map<String, String> edit(JsonNode operations) {
    Map<Path, String> texts = new HashMap<>(repository.edited);
    List<JsonNode> wanted = new ArrayList<>(repository.objectsWith(source, texts));
    for (JsonNode operation : operations) {
      set(
          JsonPointer.compile(operation.path("path").asText()),
          operation.path("value"),
          wanted.get(index),
          texts);
      wanted.set(
          index,
          Patch.apply(wanted.get(index), JsonNodeFactory.instance.arrayNode().add(operation)));
    }
    if (!areAlike(wanted, repository.objectsWith(source, texts))) {
      throw refusal("the edit of its values would change more, or less, than that");
    }
    Map<String, String> changed = new TreeMap<>();
    texts.forEach(
        (file, text) -> {
          if (!text.equals(repository.edited.get(file))) {
            requireOwn(file, texts);
            changed.put(TreeFiles.shown(file), text);
          }
        });
    repository.edited.putAll(texts);
    return changed;
  }

  /** A key that is new goes on the line after one of its map's. */
  private void set(JsonPointer path, JsonNode value, JsonNode current, Map<Path, String> texts) {
    if (current.at(path).isValueNode()) {
      Spot spot =
          editable(path, current, texts)
              .orElseThrow(
                  () ->
                      refusal(
                          "no single value decides "
                              + Text.echo(path.last().getMatchingProperty())));
      texts.put(spot.file(), spot.with(value.asText()));
      return;
    }
    for (Map.Entry<String, JsonNode> sibling :
        current.at(path.head()).propertyStream().limit(MOST_SINGLE_TRIALS).toList()) {
      Spot spot =
          editable(path.head().appendProperty(sibling.getKey()), current, texts).orElse(null);
      Matcher line =
          spot == null
              ? null
              : Pattern.compile(
                      "(?m)^( *)[\"']?" + Pattern.quote(sibling.getKey()) + "[\"']?: .*(\r?\n)")
                  .matcher(spot.text());
      if (spot != null
          && line != null
          && line.find(spot.text().lastIndexOf('\n', spot.start()) + 1)
          && line.start() < spot.start()) {
        texts.put(
            spot.file(),
            new Spot(spot.file(), spot.text(), line.end(), line.end())
                .with(
                    line.group(1)
                        + path.last().getMatchingProperty()
                        + ": "
                        + value
                        + line.group(2)));
        return;
      }
    }
    throw refusal("no value can add " + Text.echo(path.last().getMatchingProperty()));
  }

  private Optional<Spot> editable(JsonPointer path, JsonNode current, Map<Path, String> texts) {
    return trace(path, current, texts)
        .filter(spot -> InputFiles.isManifest(spot.file()) && !TreeFiles.isTemplate(spot.file()));
  }

  private void requireOwn(Path file, Map<Path, String> texts) {
    for (Source other : repository.sources()) {
      if (!other.equals(source)
          && other.files().contains(file)
          && !attempt(other, texts).equals(attempt(other, repository.edited))) {
        throw refusal(
            "the value in " + TreeFiles.shown(file) + " is shared with " + other.origin());
      }
    }
  }

  private Optional<Spot> trace(JsonPointer path, JsonNode current, Map<Path, String> texts) {
    String value = current.at(path).asText();
    Pattern whole =
        Pattern.compile(
            "(?m)(?:[:=]|^ *-)[ \\t]*[\"']?("
                + Pattern.quote(value)
                + ")(?:\\.0+)?[\"']?[ \\t]*(?=[,}\\]#]|$)");
    List<Spot> candidates =
        value.isEmpty()
            ? List.of()
            : source.files().stream()
                .filter(
                    file ->
                        !file.endsWith(Chart.DEFINITION)
                            && !file.toString().matches(".*(\\.tgz|schema\\.json)"))
                .flatMap(
                    file -> {
                      String text =
                          texts.containsKey(file) ? texts.get(file) : TreeFiles.textOf(file);
                      return whole
                          .matcher(text)
                          .results()
                          .map(found -> new Spot(file, text, found.start(1), found.end(1)));
                    })
                .limit(MOST_CANDIDATES)
                .toList();
    // One of them may be a value that must not change, and that fails the whole trial.
    return Stream.concat(
            Stream.of(candidates),
            candidates.stream()
                .filter(each -> candidates.size() > 1)
                .limit(MOST_SINGLE_TRIALS)
                .map(List::of))
        .filter(trial -> !trial.isEmpty())
        .flatMap(trial -> followed(trial, path, value, texts).stream())
        .findFirst();
  }

  private Optional<Spot> followed(
      List<Spot> trial, JsonPointer path, String value, Map<Path, String> texts) {
    Map<Path, String> varied = new HashMap<>(texts);
    Map<String, Spot> byVariant = new HashMap<>();
    Matcher number = NUMBER.matcher(value);
    for (int i = trial.size() - 1; i >= 0; i--) {
      Spot spot = trial.get(i);
      String variant =
          number.matches()
              ? (Long.parseLong(number.group(1)) + 1 + i) + requireNonNullElse(number.group(2), "")
              : value + i;
      varied.put(
          spot.file(),
          new Spot(
                  spot.file(),
                  varied.getOrDefault(spot.file(), spot.text()),
                  spot.start(),
                  spot.end())
              .with(variant));
      byVariant.put(variant, spot);
    }
    return attempt(source, varied).stream()
        .skip(index)
        .findFirst()
        .map(seen -> byVariant.get(seen.at(path).asText()));
  }

  private List<JsonNode> attempt(Source of, Map<Path, String> texts) {
    try {
      return repository.objectsWith(of, texts);
    } catch (InputException | Recipe.Unavailable | IndexOutOfBoundsException failed) {
      return List.of();
    }
  }

  /** A template may quote a number, or not. */
  private static boolean areAlike(List<JsonNode> wanted, List<JsonNode> got) {
    return JsonNodeFactory.instance
        .arrayNode()
        .addAll(wanted)
        .equals(
            (left, right) -> left.asText().compareTo(right.asText()),
            JsonNodeFactory.instance.arrayNode().addAll(got));
  }

  private InputException refusal(String reason) {
    return new InputException(source.origin().file(), source.origin().line(), reason);
  }
}
