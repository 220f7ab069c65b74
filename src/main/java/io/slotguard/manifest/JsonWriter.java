package io.slotguard.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes JSON trees without an ObjectMapper, which takes longer to set up than a check to run. */
public final class JsonWriter {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .characterEscapes(new UnsafeCharacters())
          .build();
  private static final Separators SEPARATORS =
      Separators.createDefaultInstance()
          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
          .withArrayEmptySeparator("")
          .withObjectEmptySeparator("");
  private static final DefaultPrettyPrinter INDENTED =
      new DefaultPrettyPrinter(SEPARATORS)
          .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
  private static final DefaultPrettyPrinter SPACED =
      new DefaultPrettyPrinter(
              SEPARATORS
                  .withObjectEntrySpacing(Separators.Spacing.AFTER)
                  .withArrayValueSpacing(Separators.Spacing.AFTER))
          .withArrayIndenter(null)
          .withObjectIndenter(null);

  /**
   * Escapes what JSON allows raw and a terminal would act on. Jackson asks about each half of a
   * surrogate pair alone, so all pairs are escaped.
   */
  private static final class UnsafeCharacters extends CharacterEscapes {
    private static final long serialVersionUID = 1L;
    private static final int DELETE = 0x7f;
    private final int[] ascii = standardAsciiEscapesForJSON();

    UnsafeCharacters() {
      ascii[DELETE] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int character) {
      return Text.UNSAFE.matcher(Character.toString(character)).matches()
          ? new SerializedString("\\u" + HexFormat.of().toHexDigits((char) character))
          : null;
    }
  }

  private JsonWriter() {}

  public static String compact(JsonNode json) {
    return write(new StringWriter(), null, generator -> copy(json, generator)).toString();
  }

  /** On one line, with a blank after each colon and comma. */
  public static String spaced(JsonNode json) {
    return write(new StringWriter(), SPACED, generator -> copy(json, generator)).toString();
  }

  public static byte[] bytes(JsonNode json) {
    return compact(json).getBytes(UTF_8);
  }

  public static void pretty(JsonNode json, PrintWriter out) {
    write(out, INDENTED, generator -> copy(json, generator)).println();
  }

  /** Writes an object with one list in it, an item at a time. */
  public static void pretty(String name, Iterator<JsonNode> items, PrintWriter out) {
    Content list =
        generator -> {
          generator.writeStartObject();
          generator.writeArrayFieldStart(name);
          while (items.hasNext()) {
            copy(items.next(), generator);
          }
          generator.writeEndArray();
          generator.writeEndObject();
        };
    write(out, INDENTED, list).println();
  }

  private interface Content {
    void writeTo(JsonGenerator generator) throws IOException;
  }

  private static <W extends Writer> W write(
      W out, @Nullable DefaultPrettyPrinter layout, Content content) {
    try (JsonGenerator generator = JSON.createGenerator(out)) {
      content.writeTo(
          layout == null ? generator : generator.setPrettyPrinter(layout.createInstance()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return out;
  }

  private static void copy(JsonNode json, JsonGenerator generator) throws IOException {
    switch (json.getNodeType()) {
      case OBJECT -> {
        generator.writeStartObject();
        for (Map.Entry<String, JsonNode> field : json.properties()) {
          generator.writeFieldName(field.getKey());
          copy(field.getValue(), generator);
        }
        generator.writeEndObject();
      }
      case ARRAY -> {
        generator.writeStartArray();
        for (JsonNode item : json) {
          copy(item, generator);
        }
        generator.writeEndArray();
      }
      case NULL, MISSING -> generator.writeNull();
      default -> json.serialize(generator, null);
    }
  }
}
