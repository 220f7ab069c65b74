package io.slotguard.graph;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.slotguard.manifest.InputException;
import io.slotguard.manifest.Text;
import java.io.IOException;
import java.io.InputStream;

/**
 * A reply of Flink's REST API, live or saved.
 *
 * @param source the URL or file, for messages
 */
record RestReply(String source, JsonNode body) {
  private static final int MOST_MEBIBYTES = 16;
  private static final int LONGEST_ERROR = 200;

  static RestReply read(String source, InputStream input) throws IOException {
    byte[] bytes = input.readNBytes((MOST_MEBIBYTES << 20) + 1);
    if (bytes.length > MOST_MEBIBYTES << 20) {
      throw new InputException(source + ": larger than the limit of " + MOST_MEBIBYTES + " MiB");
    }
    try {
      return new RestReply(
          source,
          new ObjectMapper()
              .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readTree(bytes));
    } catch (JsonProcessingException failure) {
      JsonLocation where = failure.getLocation();
      throw new InputException(
          source
              + (where == null ? "" : ":" + where.getLineNr())
              + ": not the JSON of a Flink REST reply: "
              + firstLine(failure.getOriginalMessage()));
    }
  }

  /** Flink's own explanation of a failed request, which may be a whole stack trace. */
  String error() {
    return firstLine(body.path("errors").path(0).asText(""));
  }

  InputException refusal(String reason) {
    return new InputException(source + ": " + reason);
  }

  private static String firstLine(String text) {
    return Text.shortened(text.lines().findFirst().orElse(""), LONGEST_ERROR);
  }
}
