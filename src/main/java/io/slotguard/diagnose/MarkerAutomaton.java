package io.slotguard.diagnose;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Looks for every marker at once, with one table look-up a character (Aho-Corasick). */
final class MarkerAutomaton {
  static final int START = 0;

  private static final int ALPHABET = 128;

  private final int[] transitions;
  private final @Nullable Marker[] completed;

  MarkerAutomaton() {
    int states = 1 + Arrays.stream(Marker.values()).mapToInt(each -> each.phrase().length()).sum();
    transitions = new int[states * ALPHABET];
    completed = new Marker[states];
    spellPhrases();
    linkDeadEnds(states);
  }

  int next(int state, char character) {
    return character < ALPHABET ? transitions[state * ALPHABET + character] : START;
  }

  /** The marker whose last character led to this state. */
  @Nullable Marker completed(int state) {
    return completed[state];
  }

  private void spellPhrases() {
    int lastState = START;
    for (Marker marker : Marker.values()) {
      int state = START;
      for (int i = 0; i < marker.phrase().length(); i++) {
        int cell = state * ALPHABET + marker.phrase().charAt(i);
        if (transitions[cell] == START) {
          transitions[cell] = ++lastState;
        }
        state = transitions[cell];
      }
      completed[state] = marker;
    }
  }

  /** Where no phrase goes on, carries on from the longest suffix that begins one. */
  private void linkDeadEnds(int states) {
    int[] suffixes = new int[states];
    Queue<Integer> queue = new ArrayDeque<>();
    queue.add(START);
    while (!queue.isEmpty()) {
      int state = queue.remove();
      for (int character = 0; character < ALPHABET; character++) {
        int cell = state * ALPHABET + character;
        int fallback = state == START ? START : transitions[suffixes[state] * ALPHABET + character];
        if (transitions[cell] == START) {
          transitions[cell] = fallback;
        } else {
          suffixes[transitions[cell]] = fallback;
          queue.add(transitions[cell]);
        }
      }
    }
  }
}
