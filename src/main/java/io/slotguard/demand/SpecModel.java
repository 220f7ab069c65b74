package io.slotguard.demand;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.slotguard.demand.config.CapacityKeys;
import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.FlinkVersion;
import io.slotguard.demand.config.Keys;
import io.slotguard.demand.config.Notes;
import io.slotguard.demand.config.OperatorDefaults;
import io.slotguard.demand.config.SessionConfig;
import io.slotguard.demand.config.Setting;
import io.slotguard.demand.job.JobDemand;
import io.slotguard.demand.job.ManagedMemory;
import io.slotguard.demand.job.Parallelism;
import io.slotguard.demand.job.Scheduler;
import io.slotguard.demand.job.Submissions;
import io.slotguard.demand.pods.FlinkCluster;
import io.slotguard.demand.pods.IgnoredSettings;
import io.slotguard.demand.program.HiddenValues;
import io.slotguard.demand.program.Program;
import io.slotguard.manifest.Value;
import io.slotguard.manifest.Workload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out the demand of one spec.
 *
 * @param host for a session job, its cluster's demand where that is known
 * @param configMaps the data of the ConfigMaps that are known, by name
 */
record SpecModel(
    OperatorDefaults defaults, @Nullable Demand host, Map<String, Map<String, String>> configMaps) {
  private static final List<String> MODES = List.of("native", "standalone");
  private static final List<String> STATES = List.of("running", "suspended");

  SpecDemand read(Workload workload, Rescaling rescaling, Notes notes) {
    DuplicateKeys.note(workload, notes);
    Value spec = workload.spec();
    if (!spec.isPresent()) {
      throw spec.problem("is required");
    }
    spec.get("job").get("state").oneOf(STATES, "");
    Map<String, Setting> own = FlinkConfig.flatten(spec.get("flinkConfiguration"));
    // An older snapshot hides keys that were not read then.
    own.values()
        .removeIf(
            setting ->
                HiddenValues.isHidden(setting.value()) && CapacityKeys.isRead(setting.key()));
    if (rescaling.byAutoscaler() != null) {
      own.put(Keys.OVERRIDES, rescaling.byAutoscaler());
    }
    Program program = new Program(spec, configMaps);
    return workload.host() != null
        ? sessionJob(workload, own, program, rescaling, notes)
        : deployment(workload, own, program, rescaling, notes);
  }

  /** The same, for a spec whose notes nobody reads. Null where its job cannot be sized. */
  @Nullable SpecDemand readJob(Workload workload, Rescaling rescaling) {
    Notes notes = new Notes();
    SpecDemand read = notes.attempt(() -> read(workload, rescaling, notes));
    return read == null || read.demand().job() == null ? null : read;
  }

  private SpecDemand deployment(
      Workload workload,
      Map<String, Setting> own,
      Program program,
      Rescaling rescaling,
      Notes notes) {
    Value spec = workload.spec();
    FlinkVersion version = version(spec.get("flinkVersion"), notes);
    FlinkConfig config =
        new FlinkConfig(defaults.settingsFor(workload.id().namespace(), version), own);
    boolean standalone = spec.get("mode").oneOf(MODES, "native").equals("standalone");
    boolean isApplication = spec.get("job").isPresent();
    Setting slots = config.get(Keys.SLOTS);
    int slotsEach = slots == null ? 1 : slots.asIntFrom(1);
    if (Scheduler.isReactive(config) && !(standalone && isApplication)) {
      notes.invalid(
          requireNonNull(config.get(Keys.SCHEDULER_MODE))
              .problem("is reactive, which only a standalone application cluster accepts"));
    }
    Setting scheduler = config.get(Keys.SCHEDULER);
    if (scheduler != null && !isApplication) {
      notes.attempt(() -> Scheduler.named(scheduler, version, notes));
    }
    Parallelism submitted =
        isApplication
            ? notes.attempt(
                () -> Submissions.ofApplication(spec, config, standalone, slotsEach, notes))
            : null;
    ClusterModel.Built built =
        new ClusterModel(workload, config, version, standalone, slotsEach, notes).build(submitted);
    IgnoredSettings.note(built.config(), version, notes);
    JobModel jobs = new JobModel(workload, built.config(), version, built.cluster(), notes);
    JobDemand job =
        submitted == null
            ? null
            : notes.attempt(() -> jobs.demandOf(submitted, program, rescaling));
    FlinkCluster cluster = isApplication && job == null ? null : built.cluster();
    if (cluster != null) {
      new ManagedMemory(built.config(), cluster, notes).check(job, program.aggregatesWindows());
    }
    if (cluster == null && !version.isKnown()) {
      notes.unsized(spec.field());
    }
    Demand demand =
        new Demand(
            job,
            cluster,
            workload.isSuspended(),
            notes.toList(),
            built.refusedMemory(),
            isApplication ? null : SessionConfig.of(version, built.config()));
    return new SpecDemand(workload, demand, config, version, program);
  }

  private SpecDemand sessionJob(
      Workload workload,
      Map<String, Setting> own,
      Program program,
      Rescaling rescaling,
      Notes notes) {
    Value spec = workload.spec();
    spec.get("deploymentName").requiredText();
    if (!spec.get("job").isPresent()) {
      throw spec.get("job").problem("is required");
    }
    SessionConfig session = host == null ? null : host.inherited();
    FlinkVersion version = session == null ? FlinkVersion.ASSUMED : session.version();
    Map<String, Setting> inherited =
        session == null
            ? defaults.settingsFor(workload.id().namespace(), version)
            : session.settings();
    for (Setting setting : List.copyOf(own.values())) {
      if (SessionConfig.belongsToCluster(setting.key())) {
        own.remove(setting.key());
        notes.ignored(
            setting.place(),
            "has no effect on a session job; the session cluster's own setting holds");
      } else if (session != null && !rescaling.inPlace() && session.drops(setting.key())) {
        own.remove(setting.key());
        notes.ignored(
            setting.place(),
            "has no effect on a session job under Flink "
                + version
                + "; set it on the session cluster");
      }
    }
    IgnoredSettings.noteUnread(List.copyOf(own.values()), notes);
    FlinkConfig config = new FlinkConfig(inherited, own);
    FlinkCluster cluster = host == null || session == null ? null : host.cluster();
    Parallelism submitted =
        Submissions.ofSessionJob(spec.get("job"), config, session != null, notes);
    JobDemand job =
        new JobModel(workload, config, version, cluster, notes)
            .demandOf(submitted, program, rescaling);
    Demand demand =
        new Demand(job, cluster, workload.isSuspended(), notes.toList(), List.of(), null);
    return new SpecDemand(workload, demand, config, version, program);
  }

  private static FlinkVersion version(Value stated, Notes notes) {
    FlinkVersion version =
        requireNonNullElse(notes.attempt(() -> FlinkVersion.read(stated)), FlinkVersion.ASSUMED);
    if (!version.isKnown()) {
      notes.unknown(
          stated.field(),
          "Flink "
              + version
              + " is outside the versions that slotguard knows, 1.15 to 2.4; its figures are those of the nearest one");
      notes.doubtRefusals(
          "Flink " + version + " may differ, but a known version would refuse this");
    }
    return version;
  }
}
