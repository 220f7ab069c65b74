package io.slotguard.cli;

import io.slotguard.manifest.Text;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads durations as Kubernetes flags take them: 0, 500ms, 60s, 1h30m. */
final class DurationConverter implements ITypeConverter<Duration> {
  private static final Pattern PART = Pattern.compile("(\\d{1,6})(ms|s|m|h)");
  private static final Pattern WHOLE = Pattern.compile("0|(" + PART.pattern() + "){1,4}");

  @Override
  public Duration convert(String text) {
    if (!WHOLE.matcher(text).matches()) {
      throw new TypeConversionException(
          Text.quoted(text) + " is not a duration such as 500ms, 60s, 5m or 1h30m");
    }
    Duration total = Duration.ZERO;
    for (Matcher part = PART.matcher(text); part.find(); ) {
      long amount = Long.parseLong(part.group(1));
      total =
          switch (part.group(2)) {
            case "ms" -> total.plusMillis(amount);
            case "s" -> total.plusSeconds(amount);
            case "m" -> total.plusMinutes(amount);
            default -> total.plusHours(amount);
          };
    }
    return total;
  }
}
