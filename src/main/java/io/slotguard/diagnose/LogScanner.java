package io.slotguard.diagnose;

import java.io.IOException;
import java.io.Reader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a log into sightings in one pass. It never holds a whole line, since Flink 1.9 lists every
 * subtask on one: only the start and the end of the stretch since the last marker or line break.
 */
final class LogScanner {
  private static final int LONGEST_AFTER = 1024;
  private static final int LONGEST_BEFORE = 320;
  private static final int TIMESTAMP_REACH = 128;
  private static final int RING_SIZE = 512;

  /** A log copied from a web page has these for blanks. */
  private static final char NO_BREAK_SPACE = 0xa0;

  private final MarkerAutomaton automaton = new MarkerAutomaton();
  private final Consumer<Sighting> listener;
  private final char[] stretchStart = new char[LONGEST_AFTER];
  private final char[] stretchEnd = new char[RING_SIZE];

  private long stretchLength;
  private long line = 1;
  private Timestamp time = Timestamp.UNKNOWN;
  private @Nullable Marker openMarker;
  private String beforeOpenMarker = "";

  LogScanner(Consumer<Sighting> listener) {
    this.listener = listener;
  }

  /** Reads to the end, and returns the last time that the log shows. */
  Timestamp scan(Reader log) throws IOException {
    char[] block = new char[1 << 16];
    int state = MarkerAutomaton.START;
    char previous = 0;
    for (int count = log.read(block); count >= 0; count = log.read(block)) {
      for (int i = 0; i < count; i++) {
        char character = block[i] == NO_BREAK_SPACE ? ' ' : block[i];
        state = automaton.next(state, character);
        if (character == '\r' || character == '\n') {
          endStretch(stretchLength);
          line += character == '\n' && previous == '\r' ? 0 : 1;
        } else {
          keep(character);
          Marker marker = automaton.completed(state);
          if (marker != null) {
            open(marker);
          }
        }
        previous = character;
      }
    }
    endStretch(stretchLength);
    return time;
  }

  private void keep(char character) {
    if (stretchLength < LONGEST_AFTER) {
      stretchStart[(int) stretchLength] = character;
    }
    stretchEnd[(int) (stretchLength++ & (RING_SIZE - 1))] = character;
  }

  private void open(Marker marker) {
    // One marker may begin with the characters that ended the last.
    long end = Math.max(0, stretchLength - marker.phrase().length());
    char[] before = new char[(int) Math.min(end, LONGEST_BEFORE)];
    for (int i = 0; i < before.length; i++) {
      before[i] = stretchEnd[(int) ((end - before.length + i) & (RING_SIZE - 1))];
    }
    endStretch(end);
    openMarker = marker;
    beforeOpenMarker = new String(before);
  }

  private void endStretch(long length) {
    if (openMarker == null) {
      time = Timestamp.find(stretchStart, (int) Math.min(length, TIMESTAMP_REACH), time);
    } else {
      String after = new String(stretchStart, 0, (int) Math.min(length, LONGEST_AFTER));
      listener.accept(new Sighting(openMarker, line, time, beforeOpenMarker, after));
      openMarker = null;
    }
    stretchLength = 0;
  }
}
