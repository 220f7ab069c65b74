package io.slotguard.diagnose;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A marker in the log, with a bounded stretch of its line on each side. Neither stretch reaches
 * past a neighbouring marker.
 */
record Sighting(Marker marker, long line, Timestamp time, String before, String after) {

  /** What the pattern finds in the text before the marker. */
  Optional<MatchResult> findBefore(Pattern pattern) {
    Matcher matcher = pattern.matcher(before);
    return matcher.find() ? Optional.of(matcher) : Optional.empty();
  }

  /** What the pattern matches directly after the marker. */
  Optional<MatchResult> matchAfter(Pattern pattern) {
    Matcher matcher = pattern.matcher(after);
    return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
  }
}
