package io.slotguard.manifest;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads YAML and JSON within the {@link InputLimits}. */
public final class Documents {
  private static final int LOOK_AHEAD = 64 << 10;

  /** JSON is nearly YAML, but has escapes of its own and a much faster parser. */
  private static final Pattern JSON_START = Pattern.compile("\\s*+\\{\\s*+\"");

  private static final JsonFactory JSON =
      JsonFactory.builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES).build();

  private Documents() {}

  /**
   * Hands each object of a stream to {@code sink}, Lists unpacked.
   *
   * @throws InputException at the first unreadable place, after the objects before it
   */
  public static void read(InputStream bytes, String file, Consumer<Document> sink) {
    try {
      byte[] start = bytes.readNBytes(LOOK_AHEAD);
      BoundedReader bounded =
          new BoundedReader(
              new UnicodeReader(new SequenceInputStream(new ByteArrayInputStream(start), bytes)));
      Token.Source tokens =
          isJson(start)
              ? new JsonTokens(JSON.createParser(bounded), true)
              : new YamlTokens(bounded, true);
      Consumer<Document> each =
          document -> {
            bounded.startObject();
            sink.accept(document);
          };
      new NodeReader(file, tokens, InputLimits.VALUES, each).read(each);
    } catch (SyntaxException broken) {
      throw located(file, broken);
    } catch (IOException failure) {
      throw located(file, asSyntaxProblem(failure));
    }
  }

  /** JSON objects with {@code ---} between them are a YAML stream. */
  private static boolean isJson(byte[] start) {
    // Without its byte order mark and zero bytes, UTF-16 starts as UTF-8 does.
    String text = new String(start, US_ASCII).replace("\0", "").replace("\uFFFD", "");
    return JSON_START.matcher(text).lookingAt() && !text.contains("\n---");
  }

  /** Reads one JSON value, such as a request's body. */
  public static JsonNode parseJson(byte[] json) {
    try (JsonParser parser = JSON.createParser(json)) {
      return single(new JsonTokens(parser, false), InputLimits.VALUES).json();
    } catch (IOException failure) {
      throw asSyntaxProblem(failure);
    }
  }

  /**
   * Reads YAML or JSON that is embedded in a string. Unquoted YAML scalars stay text, so that a
   * name such as {@code no} or an id such as {@code 0012e3} keeps its letters. Aliases can expand
   * it only in proportion to its length.
   */
  public static Document parseEmbedded(String text) {
    int mostValues = Math.min(InputLimits.VALUES, 1000 + 2 * text.length());
    try {
      if (JSON_START.matcher(text).lookingAt()) {
        try (JsonParser parser = JSON.createParser(text)) {
          return single(new JsonTokens(parser, true), mostValues);
        } catch (JsonProcessingException flowYamlPerhaps) {
          // YAML's flow style can start as JSON does; its parser has the last word.
        }
      }
      return single(new YamlTokens(new BoundedReader(new StringReader(text)), false), mostValues);
    } catch (IOException failure) {
      throw asSyntaxProblem(failure);
    }
  }

  /** The only document, whose JSON is a missing node when there is none. */
  private static Document single(Token.Source tokens, int mostValues) throws IOException {
    List<Document> found = new ArrayList<>();
    new NodeReader("", tokens, mostValues, null)
        .read(
            document -> {
              if (!found.isEmpty()) {
                throw new SyntaxException(document.line(), "more than one document");
              }
              found.add(document);
            });
    return found.isEmpty() ? Document.of(MissingNode.getInstance()) : found.get(0);
  }

  private static SyntaxException asSyntaxProblem(IOException failure) {
    if (failure instanceof JsonProcessingException broken) {
      JsonLocation place = broken.getLocation();
      int line = place == null ? 1 : place.getLineNr();
      // Jackson's message quotes the token, which may be a password.
      return broken instanceof StreamConstraintsException
          ? SyntaxException.pastLimit(line, "a key or number is past the limit on its length")
          : new SyntaxException(
              line, "not valid JSON" + (place == null ? "" : " at column " + place.getColumnNr()));
    }
    return new SyntaxException(
        1,
        failure instanceof CharacterCodingException
            ? "not UTF-8 text"
            : String.valueOf(failure.getMessage()));
  }

  private static InputException located(String file, SyntaxException broken) {
    return new InputException(file, broken.line(), String.valueOf(broken.getMessage()));
  }
}
