package io.slotguard.review;

import static io.slotguard.testing.Manifests.deployment;
import static io.slotguard.testing.Manifests.edit;
import static io.slotguard.testing.Manifests.node;
import static io.slotguard.testing.Manifests.quota;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.slotguard.demand.config.OperatorDefaults;
import io.slotguard.policy.Mode;
import io.slotguard.policy.RuleId;
import io.slotguard.rules.Candidate;
import io.slotguard.rules.Rule;
import io.slotguard.rules.finding.Finding;
import io.slotguard.testing.Manifests;
import io.slotguard.testing.OneCoreJobs;
import io.slotguard.testing.Scene;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An update is denied only for what it brings about or makes worse. */
class ChangeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /spec/image=other                   | warn quota-too-small
      /metadata/finalizers=[a]            | warn quota-too-small
      /spec/job/parallelism=12            | warn quota-too-small
      /spec/job/parallelism=8             | warn quota-exhausted
      /spec/job/parallelism=22            | deny quota-too-small
      /spec/taskManager/resource/cpu=2    | deny quota-too-small
      /spec/job/state=suspended           |
      """)
  void inANamespaceOverItsQuota(String change, String finding) {
    ObjectNode running = deployment("job", 20);
    Scene scene = Scene.of(quota("requests.cpu: 6"), deployment("other", 2), running);
    assertThat(scene.findings(edit(running, change)))
        .isEqualTo(finding == null ? List.of() : List.of(finding));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/spec/job/state=suspended",
        "/status/lifecycleState=FAILED",
        "/status/jobStatus/state=FINISHED"
      })
  void restartingIsACreation(String stopped) {
    ObjectNode old = deployment("job", 20, stopped);
    Scene scene = Scene.of(quota("requests.cpu: 6"), old);
    assertThat(scene.findings(deployment("job", 20, "/spec/restartNonce=1")))
        .containsExactly("deny quota-too-small");
    assertThat(scene.review(edit(old, "/metadata/finalizers=[]")).allowed()).isTrue();
  }

  @Test
  void aBrokenObjectCanStillBeSuspendedOrDeleted() {
    ObjectNode running = deployment("job", 2);
    Scene scene = Scene.of(running);
    String broken = "/spec/taskManager/resource/memory=1m";
    assertThat(scene.findings(edit(running, broken))).containsExactly("deny memory-model");
    assertThat(scene.findings(edit(running, broken, "/spec/job/state=suspended")))
        .containsExactly("warn memory-model");
    assertThat(
            scene.findings(
                edit(running, broken, "/metadata/deletionTimestamp=2027-01-01T00:00:00Z")))
        .containsExactly("warn memory-model");
  }

  @Test
  void fewerButLargerPodsIsNoShrink() {
    ObjectNode running = deployment("job", 20, "/spec/taskManager/resource/cpu=5");
    Scene scene = Scene.of(node("a", "cpu: 4, memory: 64Gi"), running);
    assertThat(scene.findings(edit(running, "/spec/taskManager/resource/cpu=4.5")))
        .containsExactly("warn no-node-fits");
    assertThat(
            scene.findings(
                edit(running, "/spec/taskManager/resource/cpu=6", "/spec/job/parallelism=2")))
        .containsExactly("deny no-node-fits");
  }

  @Test
  void onlyGrowthUnderABoundReserves() {
    ObjectNode running = deployment("job", 4);
    assertThat(new Scene().review(running).reservation()).isNull();
    Scene scene = Scene.of(quota("requests.cpu: 60"), running);
    assertThat(scene.review(edit(running, "/spec/image=other")).reservation()).isNull();
    assertThat(scene.review(edit(running, "/spec/job/parallelism=2")).reservation()).isNull();
    assertThat(
            scene
                .review(edit(running, "/spec/job/parallelism=6"))
                .reservation()
                .footprint()
                .taskManagers())
        .isEqualTo(3);
  }

  @Test
  void aFaultInARuleNeverDenies() {
    Rule broken =
        new Rule() {
          @Override
          public RuleId id() {
            return RuleId.QUOTA_EXHAUSTED;
          }

          @Override
          public List<Finding> check(Candidate candidate) {
            throw new IllegalStateException("hunter2");
          }
        };
    Scene scene =
        Scene.of(
            Manifests.yaml(
                "{apiVersion: slotguard.io/v1alpha1, kind: FlinkCapacityPolicy, metadata: {name: p}, spec: {rules: {cannot-judge: deny}}}"));
    Review review =
        new Reviewer(Mode.ENFORCE, InstantSource.system(), List.of(broken))
            .review(Change.apply(Scene.workload(deployment("job", 2)), null, scene.view.current()));
    assertThat(Scene.findings(review)).containsExactly("warn cannot-judge");
    assertThat(review.messages().of(review.outcomes().get(0)).text())
        .contains("quota-exhausted")
        .doesNotContain("hunter2");
  }

  @Test
  void aLaterViewSizesAChangeAgainOnlyIfThatCouldGiveAnotherSize() {
    Scene scene = Scene.of();
    Change first =
        Change.apply(
            Scene.workload(OneCoreJobs.sessionJob("job", "session", 2)),
            null,
            scene.view.current());

    Change besideAnother = first.again(null, scene.with(deployment("other", 2)).view.current());
    assertThat(besideAnother.candidate().demand()).isSameAs(first.candidate().demand());
    assertThat(besideAnother.candidate().demand().cluster()).isNull();

    Change onItsCluster =
        first.again(null, scene.with(OneCoreJobs.sessionCluster("session")).view.current());
    assertThat(onItsCluster.candidate().demand().cluster()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"compute", "cpu-and-memory", "slotsPerCore"})
  void aQuotasNameChangesNoVerdict(String name) {
    Scene scene = Scene.of(quota("requests.memory: 4Gi", "/metadata/name=" + name));
    scene.view.setOperatorDefaults(OperatorDefaults.UNREADABLE);

    assertThat(scene.findings(deployment("job", 20, "/spec/taskManager/resource/cpu=null")))
        .containsExactly("deny quota-too-small");
  }

  @Test
  void whatRunsOnUnseenDefaultsIsKnownByItsPodsAlone() {
    ObjectNode stored = deployment("job", 2, "/spec/taskManager/resource/cpu=null");
    Scene scene = Scene.of(quota("requests.cpu: 4"), stored);
    scene.view.setOperatorDefaults(OperatorDefaults.UNREADABLE);
    assertThat(scene.findings(deployment("job", 20))).containsExactly("warn quota-too-small");

    scene.with(
        edit(stored, "/status/jobStatus/state=RUNNING"),
        Manifests.pod("jm", "job", "jobmanager"),
        Manifests.pod("tm", "job", "taskmanager"));
    assertThat(scene.findings(deployment("job", 20))).containsExactly("deny quota-too-small");
  }

  @Test
  void noPolicyMakesADenialOfWhatIsUnknown() {
    Scene scene =
        Scene.of(
            Manifests.yaml(
                "{apiVersion: slotguard.io/v1alpha1, kind: FlinkCapacityPolicy, metadata: {name: p}, spec: {rules: {cannot-judge: deny}}}"));

    assertThat(
            List.of(
                Manifests.sessionJob("job", "absent", 2),
                deployment("job", 2, "/spec/flinkVersion=v9_0"),
                deployment("job", 2, "/spec/job/args=[--parallelism=64]")))
        .allSatisfy(
            manifest -> assertThat(scene.findings(manifest)).containsExactly("warn cannot-judge"));
  }

  @Test
  void aStaleViewDeniesOnlyOnTheSpec() {
    Scene scene = Scene.of(quota("requests.cpu: 1"));
    scene.view.watchStaleness(() -> Optional.of("lost"));
    assertThat(scene.findings(deployment("job", 4)))
        .containsExactly("warn quota-too-small", "warn cannot-judge");
    assertThat(scene.findings(deployment("job", 4, "conf:taskmanager.numberOfTaskManagers=1")))
        .contains("deny slot-shortfall");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /spec/image=x                            | deny quota-too-small
      /spec/flinkConfiguration=null            | warn cannot-judge
      /spec/taskManager/resource/cpu=null      | warn cannot-judge
      /spec/taskManager/resource/memory=null   | warn cannot-judge
      """)
  void whatTheOperatorMaySupplyIsNoGroundForDenial(String change, String finding) {
    Scene scene = Scene.of(quota("requests.cpu: 4"));
    assertThat(scene.review(deployment("job", 8, change)).allowed()).isFalse();
    scene.view.setOperatorDefaults(OperatorDefaults.UNREADABLE);
    assertThat(scene.findings(deployment("job", 8, change))).containsExactly(finding);
  }
}
