package io.slotguard.diagnose;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What a log says about missing slots.
 *
 * @param notes what a reader should know although it is no cause
 */
public record Diagnosis(List<Cause> causes, List<String> notes) {

  public Diagnosis {
    causes = List.copyOf(causes);
    notes = List.copyOf(notes);
  }

  /** Reads the log once, in time linear in its size and in bounded memory. */
  public static Diagnosis of(Reader log) throws IOException {
    Causes causes = new Causes();
    Jobs jobs = new Jobs();
    SlotFailures failures = new SlotFailures(jobs, causes);
    TaskManagerPods pods = new TaskManagerPods(causes);
    Set<Marker> seen = EnumSet.noneOf(Marker.class);
    Timestamp end =
        new LogScanner(
                sighting -> {
                  seen.add(sighting.marker());
                  failures.see(sighting);
                  jobs.see(sighting);
                  pods.see(sighting);
                })
            .scan(log);
    failures.finish();
    List<String> notes = new ArrayList<>(pods.finish(end));
    if (seen.isEmpty()) {
      notes.add("No line is about a job, its slots or its pods. Is this a JobManager's log?");
    }
    if (causes.overflowed()) {
      notes.add("The log has more than %d causes; these are the first.".formatted(Causes.MOST));
    }
    return new Diagnosis(causes.inLogOrder(), notes);
  }
}
