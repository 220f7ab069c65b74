package io.slotguard.rules.nodes;

import io.slotguard.cluster.Coverage;
import io.slotguard.cluster.ObjectKind;
import io.slotguard.cluster.PodContext;
import io.slotguard.cluster.nodes.Nodes;
import io.slotguard.demand.config.Doubt;
import io.slotguard.demand.config.Unknown;
import io.slotguard.manifest.Text;
import io.slotguard.placement.Applicant;
import io.slotguard.pod.Placement.Toleration;
import io.slotguard.pod.Taint;
import io.slotguard.rules.Candidate;
import io.slotguard.workload.Reading;
import io.slotguard.workload.pods.AdmittedPod;
import io.slotguard.workload.pods.PodClasses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What admission may do to a pod's placement, which no view can show. */
final class AdmissionEffects {
  /** Above every class that a user can make. */
  private static final int HIGHEST_PRIORITY = 1_000_000_001;

  private static final Toleration ANY_TAINT = new Toleration("", "Exists", "", "");
  private static final Set<Unknown> MAY_ADD_ANY_TOLERATION =
      Set.of(Unknown.QUEUE, Unknown.RUNTIME_CLASS, Unknown.UNLISTED_NAMESPACE);

  private static final String COMPUTE_CLASS = "cloud.google.com/compute-class";

  private AdmissionEffects() {}

  /** The pod as it reaches the scheduler, on the candidate's reading. */
  static Applicant on(AdmittedPod pod, Candidate candidate) {
    Nodes nodes = candidate.view().nodes();
    PodContext context = candidate.namespace().podContext();
    Applicant stated = Applicant.of(pod, candidate.namespace(), nodes);
    if (candidate.reading() == Reading.EXPECTED) {
      // A namespace's selector is there to be applied, and the large clouds all let a pod past the
      // taint of a device that it asks for.
      List<Toleration> devices = forDevices(pod);
      List<Toleration> tolerations =
          new ArrayList<>(devices.isEmpty() || nodes.areOnCloud() ? devices : List.of());
      tolerations.addAll(forComputeClass(pod));
      return stated.with(
          pod.placement().with(context.nodeSelector(), tolerations), pod.preemptsBelow());
    }
    List<Unknown> unknowns = doubts(pod, candidate).stream().map(Doubt::kind).toList();
    List<Toleration> tolerations =
        unknowns.stream().anyMatch(MAY_ADD_ANY_TOLERATION::contains)
            ? List.of(ANY_TAINT)
            : Stream.of(forDevices(pod), forComputeClass(pod), context.tolerations())
                .flatMap(List::stream)
                .toList();
    return stated.with(
        pod.placement().with(Map.of(), tolerations),
        unknowns.contains(Unknown.PRIORITY) ? HIGHEST_PRIORITY : pod.preemptsBelow());
  }

  static List<Doubt> doubts(AdmittedPod pod, Candidate candidate) {
    PodContext context = candidate.namespace().podContext();
    Coverage coverage = candidate.view().coverage();
    PodClasses classes = candidate.view().classes();
    String runtimeClass = pod.shape().runtimeClass();
    String priorityClass = pod.shape().priorityClass();
    List<Doubt> doubts = new ArrayList<>();
    if (!forDevices(pod).isEmpty()) {
      doubts.add(Unknown.DEVICE_TOLERATION);
    }
    if (!context.tolerations().isEmpty()) {
      doubts.add(Unknown.NAMESPACE_TOLERATIONS);
    }
    if (!context.nodeSelector().isEmpty()) {
      doubts.add(Unknown.NAMESPACE_SELECTOR);
    }
    if (pod.shape().waits()) {
      doubts.add(Unknown.QUEUE);
    } else if (!runtimeClass.isEmpty() && !classes.sandboxes().containsKey(runtimeClass)) {
      doubts.add(Unknown.RUNTIME_CLASS.about(Text.quoted(runtimeClass)));
    } else if (coverage.isHidden(ObjectKind.NAMESPACE, candidate.namespace().name())) {
      doubts.add(Unknown.UNLISTED_NAMESPACE);
    }
    if (priorityClass.isEmpty()
        ? coverage.isHidden(ObjectKind.PRIORITY_CLASS, "")
        : !classes.priorities().containsKey(priorityClass)) {
      doubts.add(Unknown.PRIORITY);
    }
    return doubts;
  }

  /** GKE lets a pod past the taint of a compute class that it selects. */
  private static List<Toleration> forComputeClass(AdmittedPod pod) {
    return pod.placement()
        .selection()
        .requirements()
        .filter(each -> each.key().equals(COMPUTE_CLASS))
        .flatMap(each -> each.values().stream())
        .map(name -> new Toleration(COMPUTE_CLASS, "Equal", name, Taint.NO_SCHEDULE))
        .toList();
  }

  private static List<Toleration> forDevices(AdmittedPod pod) {
    List<Toleration> tolerations = new ArrayList<>();
    pod.requests()
        .forEach(
            (name, amount) -> {
              if (name.contains("/")) {
                tolerations.add(new Toleration(name, "Exists", "", Taint.NO_SCHEDULE));
              }
            });
    return tolerations;
  }
}
