package io.slotguard.diagnose;

import io.slotguard.manifest.Text;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The jobs that the log has named, and the slots that each asked for. */
final class Jobs {
  private static final Pattern ID = Pattern.compile("[0-9a-f]{32}");
  private static final Pattern NAME_AND_ID = Pattern.compile("'?(.*?)'? \\(([0-9a-f]{32})\\)");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  private final Map<String, Job> byId = new RecentMap<>();
  private @Nullable Job declaring;
  private long declarationLine;
  private boolean batchSeen;

  static final class Job {
    final String id;
    String name = "";
    long lastDeclared;

    /** A job's declaration falls again while it fails, so the largest is its demand. */
    long mostDeclared;

    Job(String id) {
      this.id = id;
    }

    String title() {
      return "Job " + (name.isEmpty() ? id : Text.quoted(name));
    }
  }

  void see(Sighting sighting) {
    Marker marker = sighting.marker();
    if (marker == Marker.REQUIRED_SLOTS) {
      addToDeclaration(sighting);
      return;
    }
    declaring = null;
    if (marker == Marker.REQUIREMENTS) {
      namedAfter(sighting).ifPresent(job -> startDeclaration(job, sighting.line()));
    } else if (marker == Marker.JOB_STARTED) {
      sighting.matchAfter(NAME_AND_ID).ifPresent(found -> start(found.group(2), found.group(1)));
    } else if (marker == Marker.BATCH_SCHEDULER || marker == Marker.BATCH_STATE_BACKEND) {
      batchSeen = true;
    }
  }

  Job withId(String id) {
    return byId.computeIfAbsent(id, Job::new);
  }

  Optional<Job> namedAfter(Sighting sighting) {
    return sighting.matchAfter(ID).map(found -> withId(found.group()));
  }

  /** The job, where the log has named just one. */
  @Nullable Job only() {
    return byId.size() == 1 ? byId.values().iterator().next() : null;
  }

  /** A batch job asks for more slots than it needs. The lines that show one do not name it. */
  boolean batchSeen() {
    return batchSeen;
  }

  /** An application keeps its job id from one start to the next, but not always its size. */
  private void start(String id, String name) {
    Job job = new Job(id);
    job.name = name;
    byId.put(id, job);
  }

  private void startDeclaration(Job job, long line) {
    job.lastDeclared = 0;
    declaring = job;
    declarationLine = line;
  }

  /** A declaration has one count for each size of slot. */
  private void addToDeclaration(Sighting sighting) {
    Job job = declaring;
    if (job != null && sighting.line() == declarationLine) {
      sighting.matchAfter(NUMBER).ifPresent(n -> job.lastDeclared += Long.parseLong(n.group()));
      job.mostDeclared = Math.max(job.mostDeclared, job.lastDeclared);
    }
  }
}
