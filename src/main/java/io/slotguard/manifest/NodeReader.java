package io.slotguard.manifest;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds nodes from tokens as kubectl would: aliases and merge keys expand, and the last of two
 * equal keys wins.
 */
final class NodeReader {
  private final String file;
  private final Token.Source tokens;
  private final int mostValues;
  private final @Nullable Consumer<Document> itemSink;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private List<Field> duplicateKeys = new ArrayList<>();
  private int values;
  private int deepest;

  private record Anchored(SourceNode node, int values, int depth) {}

  /**
   * With an {@code itemSink}, each item of a List goes there as soon as it is read, and is not
   * kept.
   */
  NodeReader(
      String file, Token.Source tokens, int mostValues, @Nullable Consumer<Document> itemSink) {
    this.file = file;
    this.tokens = tokens;
    this.mostValues = mostValues;
    this.itemSink = itemSink;
  }

  /** Hands over each document that is not empty. */
  void read(Consumer<Document> sink) throws IOException {
    for (Token first = tokens.next(); first.type() != Token.Type.INPUT_END; first = tokens.next()) {
      anchors.clear();
      document(first, 0, sink);
    }
  }

  private SourceNode document(Token first, int depth, Consumer<Document> sink) throws IOException {
    values = 0;
    SourceNode node = value(first, Field.ROOT, depth, null);
    if (!node.json().isNull()) {
      sink.accept(new Document(node.json(), file, first.line(), node, duplicateKeys, null));
    }
    duplicateKeys = new ArrayList<>();
    return node;
  }

  private SourceNode value(Token token, Field field, int depth, SourceNode.@Nullable Anchor outer)
      throws IOException {
    SourceNode.Anchor anchor = token.anchor() == null ? outer : new SourceNode.Anchor(token, outer);
    int valuesBefore = values;
    int deepestOutside = deepest;
    deepest = 0;
    count(token, 1, depth);
    SourceNode node =
        switch (token.type()) {
          case BLOCK_MAP, FLOW_MAP -> map(token, field, depth, anchor);
          case BLOCK_LIST, FLOW_LIST -> list(token, field, depth, anchor);
          case SCALAR, MERGE_KEY ->
              new SourceNode(token, token.end(), token.scalar(), List.of(), anchor);
          case ALIAS -> alias(token, depth);
          case COLLECTION_END, INPUT_END ->
              throw new SyntaxException(token.line(), "a value is missing");
        };
    if (token.anchor() != null) {
      anchors.put(
          token.anchor(), new Anchored(node, Math.max(1, values - valuesBefore), deepest - depth));
    }
    deepest = Math.max(deepest, deepestOutside);
    return node;
  }

  private SourceNode alias(Token token, int depth) {
    Anchored anchored = anchors.get(token.text());
    if (anchored == null) {
      throw new SyntaxException(token.line(), "an alias names no anchor before it");
    }
    count(token, anchored.values(), depth + anchored.depth());
    SourceNode target = anchored.node();
    requireNonNull(target.anchor()).isRepeated = true;
    return new SourceNode(
        token, token.end(), target.json().deepCopy(), target.entries(), target.anchor());
  }

  private SourceNode list(Token token, Field field, int depth, SourceNode.@Nullable Anchor anchor)
      throws IOException {
    ArrayNode list = JsonNodeFactory.instance.arrayNode();
    List<SourceNode.Entry> entries = new ArrayList<>();
    Token next = tokens.next();
    for (; next.type() != Token.Type.COLLECTION_END; next = tokens.next()) {
      if (itemSink != null && isItems(field)) {
        // The last item stays, to show where the list ends.
        entries =
            List.of(
                new SourceNode.Entry(next, document(next, depth + 1, itemSink), token.isFlow()));
      } else {
        SourceNode item = value(next, field.item(list.size()), depth + 1, anchor);
        list.add(item.json());
        entries.add(new SourceNode.Entry(next, item, token.isFlow()));
      }
    }
    return new SourceNode(token, next.end(), list, entries, anchor);
  }

  private SourceNode map(Token token, Field field, int depth, SourceNode.@Nullable Anchor anchor)
      throws IOException {
    ObjectNode map = JsonNodeFactory.instance.objectNode();
    List<SourceNode.Entry> entries = new ArrayList<>();
    Set<String> merged = new TreeSet<>();
    Token key = tokens.next();
    for (; key.type() != Token.Type.COLLECTION_END; key = tokens.next()) {
      boolean isMerge = key.type() == Token.Type.MERGE_KEY;
      if (!isMerge && key.type() != Token.Type.SCALAR) {
        throw new SyntaxException(
            key.line(), "a key is not plain text, as in an unrendered template");
      }
      Field child = isMerge ? field : field.child(key.text());
      SourceNode value = value(tokens.next(), child, depth + 1, anchor);
      entries.add(new SourceNode.Entry(key, value, token.isFlow()));
      if (isMerge) {
        merge(key, value.json(), map, merged);
      } else if (map.replace(key.text(), value.json()) != null && !merged.remove(key.text())) {
        duplicateKeys.add(child);
      }
    }
    return new SourceNode(token, key.end(), map, entries, anchor);
  }

  private static boolean isItems(Field field) {
    return Field.ROOT.equals(field.parent()) && field.segment().equals("items");
  }

  /**
   * kubectl's YAML lets a merge overwrite the keys before it, and the first of several maps win.
   */
  private static void merge(Token key, JsonNode source, ObjectNode map, Set<String> merged) {
    if (source instanceof ObjectNode other) {
      map.setAll(other);
      other.fieldNames().forEachRemaining(merged::add);
    } else if (source.isArray()) {
      for (int i = source.size() - 1; i >= 0; i--) {
        merge(key, source.get(i), map, merged);
      }
    } else {
      throw new SyntaxException(key.line(), "<< must be given a map");
    }
  }

  private void count(Token token, int more, int depth) {
    values += more;
    deepest = Math.max(deepest, depth);
    if (depth > InputLimits.NESTING_DEPTH) {
      throw SyntaxException.pastLimit(
          token.line(), "nesting is past the limit of " + InputLimits.NESTING_DEPTH + " levels");
    }
    if (values > mostValues) {
      throw SyntaxException.pastLimit(
          token.line(),
          "past the limit of " + mostValues + " values in one object, with aliases expanded");
    }
  }
}
