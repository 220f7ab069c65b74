package io.slotguard.demand.config;

import io.slotguard.manifest.Text;
import io.slotguard.manifest.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Notes the fields of a spec that the operator's CRD lacks, and that look as if they set capacity.
 */
public final class UnknownFields {
  private static final List<String> OF_JOB = List.of("parallelism", "upgradeMode", "state");
  private static final Set<String> OF_NO_CAPACITY =
      Set.of("jarURI", "entryClass", "args", "initialSavepointPath", "allowNonRestoredState");
  private static final List<String> OF_ROLE =
      List.of("replicas", "resource", "resources", "podTemplate");
  private static final List<String> OF_RESOURCE = List.of("cpu", "memory", "ephemeralStorage");
  private static final List<String> OF_RESOURCES = List.of("requests", "limits", "claims");

  /** What a name of some sort was meant to be; the first that matches counts. A %s is the role. */
  private static final List<Meaning> MEANINGS =
      List.of(
          new Meaning(".*slots?.*", Keys.SLOTS + " in flinkConfiguration"),
          new Meaning(".*max.*parallel.*", Keys.MAX_PARALLELISM + " in flinkConfiguration"),
          new Meaning(".*parallel.*", "job.parallelism"),
          new Meaning(".*replicas?|count|instances|num(berOf)?(Task|Job)Managers", "%s.replicas"),
          new Meaning("(requests?|limits?)", "%s.resources.requests and limits"),
          new Meaning("resources?", "%s.resource"),
          new Meaning(".*cpu.*|.*cores", "%s.resource.cpu"),
          new Meaning(".*memory.*|mem|.*heap.*", "%s.resource.memory"),
          new Meaning(".*disk.*|storage|ephemeral.*", "%s.resource.ephemeralStorage"),
          new Meaning(".*gpu.*", "%s.resources.limits"));

  private record Meaning(Pattern name, String field) {
    Meaning(String name, String field) {
      this(Pattern.compile(name, Pattern.CASE_INSENSITIVE), field);
    }
  }

  private UnknownFields() {}

  public static void ofJob(Value job, Notes notes) {
    note(job, OF_JOB, "taskManager", notes);
  }

  public static void ofRole(Value role, Notes notes) {
    note(role, OF_ROLE, role.key(), notes);
    note(role.get("resource"), OF_RESOURCE, role.key(), notes);
    note(role.get("resources"), OF_RESOURCES, role.key(), notes);
  }

  private static void note(Value map, List<String> known, String role, Notes notes) {
    for (Value entry : map.entries()) {
      if (!known.contains(entry.key()) && !OF_NO_CAPACITY.contains(entry.key())) {
        String name = Text.echo(entry.key());
        Optional.ofNullable(Text.nearest(name, known))
            .filter(near -> name.length() < near.length() + "max".length())
            .or(
                () ->
                    MEANINGS.stream()
                        .filter(meaning -> meaning.name().matcher(name).matches())
                        .findFirst()
                        .map(meaning -> meaning.field().formatted(role)))
            .ifPresent(
                meant ->
                    notes.ignored(
                        entry.field(),
                        "is no field of the Flink CRD, so it is dropped or refused; use " + meant));
      }
    }
  }
}
