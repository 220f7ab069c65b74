package io.slotguard.diagnose;

import io.slotguard.manifest.Text;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The API server's reason for refusing a pod, as fabric8 repeats it.
 *
 * @param subject the quota's name, where it was a quota
 */
record PodRefusal(CauseKind kind, String subject, long line, String message) {
  private static final int LONGEST_REASON = 400;

  // A log in JSON escapes the quotes.
  private static final Pattern PODS = Pattern.compile("\\bpods(?: \\\\?\"[^\" ]*+\")?$");
  private static final Pattern POD_POSTED = Pattern.compile("/pods\\. Message: ");
  private static final Pattern REQUEST =
      Pattern.compile("resources\\.requests[^ ]*+ Invalid value: \\\\?\"([^\"\\\\]++)\\\\?\"$");
  private static final Pattern END_OF_REASON =
      Pattern.compile("\\.? Received status: |, metadata=|, reason=|\\\\n|\"[,}]");
  private static final Pattern EXCEEDED =
      Pattern.compile(
          "exceeded quota: ([^ ,]++), requested: (\\S+), used: (\\S+), limited: (\\S+)");
  private static final Pattern UNSTATED = Pattern.compile("failed quota: ([^ :]++): (must .*)");
  private static final Pattern OUT_OF_RANGE =
      Pattern.compile("\\[?(?:m(?:ax|in)imum \\S++ usage|\\S++ max limit to request ratio) per ");

  static Optional<PodRefusal> in(Sighting sighting) {
    return switch (sighting.marker()) {
      case FORBIDDEN -> sighting.findBefore(PODS).flatMap(unused -> forbidden(sighting));
      case WEBHOOK_DENIED ->
          sighting
              .findBefore(POD_POSTED)
              .map(unused -> other(sighting, "an admission webhook said: " + reason(sighting)));
      case ABOVE_DEFAULT_LIMIT ->
          sighting.findBefore(REQUEST).map(request -> aboveLimit(sighting, request.group(1)));
      default -> Optional.empty();
    };
  }

  Cause toCause() {
    return Cause.withoutFigures(kind, line, message);
  }

  private static Optional<PodRefusal> forbidden(Sighting sighting) {
    String reason = reason(sighting);
    Matcher exceeded = EXCEEDED.matcher(reason);
    if (exceeded.lookingAt()) {
      String message =
          "ResourceQuota %s refused a pod: it needs %s, with %s already used of %s. Ask for more quota, free some, or run fewer or smaller TaskManagers."
              .formatted(
                  Text.quoted(exceeded.group(1)),
                  shown(exceeded.group(2)),
                  shown(exceeded.group(3)),
                  shown(exceeded.group(4)));
      return Optional.of(
          new PodRefusal(CauseKind.QUOTA_EXCEEDED, exceeded.group(1), sighting.line(), message));
    }
    Matcher unstated = UNSTATED.matcher(reason);
    if (unstated.lookingAt()) {
      String message =
          "ResourceQuota %s refused a pod that leaves out a figure which it tracks: %s. State it for every container in the pod template, init containers included."
              .formatted(Text.quoted(unstated.group(1)), shown(unstated.group(2)));
      return Optional.of(
          new PodRefusal(CauseKind.QUOTA_UNSTATED, unstated.group(1), sighting.line(), message));
    }
    if (OUT_OF_RANGE.matcher(reason).lookingAt()) {
      String message =
          "A LimitRange refused a pod: %s. Bring the pod's containers within the range; more and smaller TaskManagers give the same slots."
              .formatted(shown(reason));
      return Optional.of(new PodRefusal(CauseKind.LIMIT_RANGE, "", sighting.line(), message));
    }
    if (reason.startsWith("exceeded quota: ")) {
      return Optional.of(
          new PodRefusal(
              CauseKind.QUOTA_EXCEEDED,
              "",
              sighting.line(),
              "A ResourceQuota refused a pod: " + shown(reason) + "."));
    }
    // A service account that may not list or delete pods is told "forbidden" too.
    boolean aboutAnotherVerb = reason.contains(" cannot ") && !reason.contains(" cannot create ");
    return reason.startsWith("User ") && aboutAnotherVerb
        ? Optional.empty()
        : Optional.of(other(sighting, reason));
  }

  private static PodRefusal aboveLimit(Sighting sighting, String request) {
    String limit = reason(sighting).replaceFirst("[,\\]].*", "");
    return new PodRefusal(
        CauseKind.LIMIT_RANGE,
        "default",
        sighting.line(),
        "Kubernetes refused a pod: a container requests %s, more than its %s. A container that states no limit gets a LimitRange's default; state one in the pod template."
            .formatted(Text.echo(request), shown(limit)));
  }

  private static PodRefusal other(Sighting sighting, String reason) {
    return new PodRefusal(
        CauseKind.POD_REFUSED,
        "",
        sighting.line(),
        "Kubernetes refused a pod, so its slots never came: " + shown(reason) + ".");
  }

  /** The text after the marker, up to where fabric8's or the log's own wrapping goes on. */
  static String reason(Sighting sighting) {
    Matcher end = END_OF_REASON.matcher(sighting.after());
    String reason = sighting.after().substring(0, end.find() ? end.start() : end.regionEnd());
    reason = reason.strip();
    return reason.endsWith(".") ? reason.substring(0, reason.length() - 1) : reason;
  }

  static String shown(String text) {
    return Text.printable(Text.shortened(text, LONGEST_REASON));
  }
}
