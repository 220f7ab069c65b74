package io.slotguard.diagnose;

import org.jspecify.annotations.Nullable;

/**
 * One reason why a job lacked slots. A figure that the log does not show is null.
 *
 * @param line where the log first shows it
 * @param slotsAtLeast the job cannot start on fewer slots
 * @param slotsWanted what the job asked the ResourceManager for
 */
public record Cause(
    CauseKind kind,
    long line,
    @Nullable String jobId,
    @Nullable Long subtasks,
    @Nullable Long slotsAtLeast,
    @Nullable Long slotsWanted,
    String message) {

  static Cause withoutFigures(CauseKind kind, long line, String message) {
    return new Cause(kind, line, null, null, null, null, message);
  }
}
