package io.slotguard.manifest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * JSON's tokens.
 *
 * @param isText whether a person wrote it, so that places in it matter
 */
record JsonTokens(JsonParser parser, boolean isText) implements Token.Source {
  @Override
  public Token next() throws IOException {
    JsonToken token = parser.nextToken();
    while (token == JsonToken.FIELD_NAME && isManagedFields()) {
      parser.nextToken();
      parser.skipChildren();
      token = parser.nextToken();
    }
    JsonLocation place = isText ? parser.currentTokenLocation() : JsonLocation.NA;
    int start = (int) place.getCharOffset();
    String text = token == null ? "" : parser.getText();
    int end =
        isText && token == JsonToken.VALUE_STRING
            ? (int) parser.currentLocation().getCharOffset()
            : start + text.length();
    Token.Type type = token == null ? Token.Type.INPUT_END : typeOf(token);
    return new Token(type, place.getLineNr(), start, end, text, scalar(token, text), null);
  }

  /** They are as large as the rest of an object, and no rule reads them. */
  private boolean isManagedFields() throws IOException {
    return parser.currentName().equals("managedFields")
        && "metadata".equals(parser.getParsingContext().getParent().getCurrentName());
  }

  private static Token.Type typeOf(JsonToken token) {
    return switch (token) {
      case START_OBJECT -> Token.Type.FLOW_MAP;
      case START_ARRAY -> Token.Type.FLOW_LIST;
      case END_OBJECT, END_ARRAY -> Token.Type.COLLECTION_END;
      default -> Token.Type.SCALAR;
    };
  }

  private JsonNode scalar(@Nullable JsonToken token, String text) throws IOException {
    return switch (requireNonNullElse(token, JsonToken.NOT_AVAILABLE)) {
      case VALUE_STRING -> TextNode.valueOf(text);
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? Token.number(parser.getDoubleValue())
              : LongNode.valueOf(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> Token.number(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
      case VALUE_NULL -> NullNode.getInstance();
      default -> MissingNode.getInstance();
    };
  }
}
