package io.slotguard.pod;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.slotguard.manifest.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * What the Pod Security Standards would refuse in a pod. The checks of SELinux, AppArmor, sysctls
 * and probe hosts are left out, since their lists change with the version of Kubernetes.
 */
public record PodSecurity(List<Breach> breaches, boolean hasOwnUsers) {
  public static final String ENFORCE_LABEL = "pod-security.kubernetes.io/enforce";

  private static final Set<String> BASELINE_CAPABILITIES =
      Set.of(
          "AUDIT_WRITE",
          "CHOWN",
          "DAC_OVERRIDE",
          "FOWNER",
          "FSETID",
          "KILL",
          "MKNOD",
          "NET_BIND_SERVICE",
          "SETFCAP",
          "SETGID",
          "SETPCAP",
          "SETUID",
          "SYS_CHROOT");

  private static final List<String> ADDABLE_AT_BASELINE_ONLY =
      BASELINE_CAPABILITIES.stream().filter(name -> !name.equals("NET_BIND_SERVICE")).toList();

  /** With hostPath, which has a check of its own. */
  private static final Set<String> RESTRICTED_VOLUME_KEYS =
      Set.of(
          "name",
          "hostPath",
          "configMap",
          "csi",
          "downwardAPI",
          "emptyDir",
          "ephemeral",
          "image",
          "persistentVolumeClaim",
          "projected",
          "secret");

  private static final Set<Check> OF_THE_POD =
      Set.of(Check.HOST_NAMESPACES, Check.HOST_PORTS, Check.HOST_PATHS, Check.VOLUME_TYPES);

  /** The minor version of Kubernetes that brought a check, where it was not the first. */
  private static final Map<Check, Integer> SINCE =
      Map.of(
          Check.ESCALATION,
          8,
          Check.UNCONFINED,
          19,
          Check.SECCOMP,
          19,
          Check.CAPABILITIES,
          22,
          Check.ADDED_CAPABILITIES,
          22,
          Check.ROOT_USER,
          23);

  /** From this version on, a pod in a user namespace of its own may run as root. */
  private static final int USER_NAMESPACES_SINCE = 35;

  /** Mildest first. */
  public enum Level {
    PRIVILEGED,
    BASELINE,
    RESTRICTED;

    public static Level enforcedBy(Map<String, String> namespaceLabels) {
      return switch (namespaceLabels.getOrDefault(ENFORCE_LABEL, "")) {
        case "baseline" -> BASELINE;
        case "restricted" -> RESTRICTED;
        default -> PRIVILEGED;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A check, with the level that first makes it and the change that passes it. */
  public enum Check {
    HOST_NAMESPACES(Level.BASELINE, "turn off hostNetwork, hostPID and hostIPC"),
    HOST_PORTS(Level.BASELINE, "remove every hostPort"),
    HOST_PATHS(Level.BASELINE, "remove the hostPath volumes"),
    PRIVILEGED(Level.BASELINE, "remove securityContext.privileged"),
    RISKY_CAPABILITIES(Level.BASELINE, "remove securityContext.capabilities.add"),
    UNCONFINED(Level.BASELINE, "remove the seccompProfile of type Unconfined"),
    VOLUME_TYPES(Level.RESTRICTED, "mount other storage through a claim"),
    ADDED_CAPABILITIES(Level.RESTRICTED, "add no capability but NET_BIND_SERVICE"),
    ROOT_USER(Level.RESTRICTED, "set securityContext.runAsUser above 0"),
    ESCALATION(Level.RESTRICTED, "set securityContext.allowPrivilegeEscalation: false"),
    CAPABILITIES(Level.RESTRICTED, "set securityContext.capabilities.drop: [ALL]"),
    NON_ROOT(Level.RESTRICTED, "set securityContext.runAsNonRoot: true"),
    SECCOMP(Level.RESTRICTED, "set securityContext.seccompProfile.type: RuntimeDefault");

    private final Level level;
    private final String remedy;

    Check(Level level, String remedy) {
      this.level = level;
      this.remedy = remedy;
    }

    public String remedy() {
      return remedy;
    }
  }

  /**
   * A failed check.
   *
   * @param container empty where the fault is the pod's own
   */
  public record Breach(Check check, String container) {}

  /** A container that the spec does not list is taken to have no security context. */
  static PodSecurity read(Value spec, List<Container> containers, Placement placement) {
    JsonNode pod = spec.node();
    Map<String, JsonNode> contexts = new HashMap<>();
    for (String list : List.of("initContainers", "containers")) {
      pod.path(list)
          .forEach(each -> contexts.put(each.path("name").asText(), each.path("securityContext")));
    }
    Set<Breach> breaches = new LinkedHashSet<>();
    for (Container container : containers) {
      JsonNode own = contexts.getOrDefault(container.name(), MissingNode.getInstance());
      for (Check check : Check.values()) {
        if (fails(check, own, pod, placement)) {
          breaches.add(new Breach(check, OF_THE_POD.contains(check) ? "" : container.name()));
        }
      }
    }
    return new PodSecurity(List.copyOf(breaches), !pod.path("hostUsers").asBoolean(true));
  }

  /** By the level and the version that a namespace's labels pick. With no version, the latest. */
  public List<Breach> refusedBy(Map<String, String> labels) {
    Level level = Level.enforcedBy(labels);
    String pinned = labels.getOrDefault(ENFORCE_LABEL + "-version", "");
    int version =
        pinned.matches("v1\\.\\d{1,4}") ? Integer.parseInt(pinned.substring(3)) : Integer.MAX_VALUE;
    boolean mayBeRoot = hasOwnUsers && version >= USER_NAMESPACES_SINCE;
    return breaches.stream()
        .filter(
            each ->
                each.check.level.compareTo(level) <= 0
                    && SINCE.getOrDefault(each.check, 0) <= version)
        .filter(
            each -> !mayBeRoot || (each.check != Check.NON_ROOT && each.check != Check.ROOT_USER))
        .toList();
  }

  private static boolean fails(Check check, JsonNode own, JsonNode pod, Placement placement) {
    JsonNode shared = pod.path("securityContext");
    return switch (check) {
      case HOST_NAMESPACES ->
          placement.hostNetwork()
              || pod.path("hostPID").asBoolean()
              || pod.path("hostIPC").asBoolean();
      case HOST_PORTS -> !placement.hostPorts().isEmpty();
      case HOST_PATHS -> volumeKeys(pod).contains("hostPath");
      case VOLUME_TYPES -> !RESTRICTED_VOLUME_KEYS.containsAll(volumeKeys(pod));
      case PRIVILEGED -> own.path("privileged").asBoolean();
      case RISKY_CAPABILITIES -> !BASELINE_CAPABILITIES.containsAll(capabilities(own, "add"));
      case ADDED_CAPABILITIES ->
          !Collections.disjoint(ADDABLE_AT_BASELINE_ONLY, capabilities(own, "add"));
      case CAPABILITIES -> !capabilities(own, "drop").contains("ALL");
      case ESCALATION -> own.path("allowPrivilegeEscalation").asBoolean(true);
      case ROOT_USER ->
          own.path("runAsUser").asInt(1) == 0 || shared.path("runAsUser").asInt(1) == 0;
      case NON_ROOT ->
          !own.path("runAsNonRoot").asBoolean(shared.path("runAsNonRoot").asBoolean())
              || !shared.path("runAsNonRoot").asBoolean(true);
      case UNCONFINED -> profile(own).equals("Unconfined") || profile(shared).equals("Unconfined");
      case SECCOMP -> profile(own).isEmpty() && profile(shared).isEmpty();
    };
  }

  private static List<String> volumeKeys(JsonNode pod) {
    List<String> keys = new ArrayList<>();
    for (JsonNode volume : pod.path("volumes")) {
      for (Map.Entry<String, JsonNode> source : volume.properties()) {
        if (!source.getValue().isNull()) {
          keys.add(source.getKey());
        }
      }
    }
    return keys;
  }

  private static List<String> capabilities(JsonNode context, String list) {
    List<String> names = new ArrayList<>();
    context.path("capabilities").path(list).forEach(name -> names.add(name.asText()));
    return names;
  }

  private static String profile(JsonNode context) {
    return context.path("seccompProfile").path("type").asText("");
  }
}
