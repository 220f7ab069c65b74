package io.slotguard.resize;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.slotguard.demand.config.FlinkConfig;
import io.slotguard.demand.config.Setting;
import io.slotguard.demand.job.Parallelism;
import io.slotguard.demand.pods.Role;
import io.slotguard.manifest.Documents;
import io.slotguard.manifest.Field;
import io.slotguard.manifest.JsonWriter;
import io.slotguard.manifest.Patch;
import io.slotguard.manifest.Quantities;
import io.slotguard.manifest.Resources;
import io.slotguard.manifest.Value;
import io.slotguard.manifest.Workload;
import io.slotguard.review.Review;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a new size into the field that decides it, in that field's own type and units. */
final class SizeEdits {
  private static final String STORAGE = "ephemeral-storage";

  private final Review review;
  private final Workload workload;
  private final Patch patch;

  SizeEdits(Review review) {
    this.review = review;
    this.workload = review.workload();
    this.patch = new Patch(workload.json());
  }

  /** The manifest's TaskManager replicas, or 0. */
  static long statedReplicas(Review review) {
    return review.workload().spec().node().at("/taskManager/replicas").asLong();
  }

  Patch patch() {
    return patch;
  }

  /** The manifest's own setting of a key, under any of its names. */
  @Nullable Setting own(String key) {
    return FlinkConfig.statedIn(workload.spec()).get(key);
  }

  SizeEdits setting(String key, String value) {
    Setting own = own(key);
    patch.set(
        own == null ? spec().child("flinkConfiguration").child(key) : own.place(),
        TextNode.valueOf(value));
    return this;
  }

  /**
   * Sets a level. One in a declared graph is no fix's to edit, but it can be asked what would fit.
   */
  SizeEdits parallelism(Parallelism.Layer level, long value) {
    if (level.isEditable()) {
      level.set(patch, value);
    } else if (level.setBy() == Parallelism.SetBy.ENVIRONMENT) {
      ObjectNode graph =
          (ObjectNode) Documents.parseEmbedded(workload.graphAnnotation().text()).json();
      patch.set(
          level.field(), TextNode.valueOf(JsonWriter.compact(graph.put("parallelism", value))));
    } else {
      patch.set(spec().child("job").child("parallelism"), LongNode.valueOf(value));
    }
    return this;
  }

  SizeEdits replicas(long count) {
    patch.set(spec().child(Role.TASK_MANAGER.specField).child("replicas"), LongNode.valueOf(count));
    return this;
  }

  /** Sets the CPU of a TaskManager. */
  SizeEdits cpu(long millicores) {
    Setting current = requireNonNull(review.demand().cluster()).taskManager().cpuSetting();
    Field field = deciding(Role.TASK_MANAGER, current, Resources.CPU);
    if (isUnder(field, "resource") && millicores % 1000 == 0) {
      patch.set(field, LongNode.valueOf(millicores / 1000));
    } else if (isUnder(field, "resource")) {
      patch.set(field, DoubleNode.valueOf(millicores / 1000.0));
    } else {
      setWithLimit(field, millicores, Quantities::cores);
    }
    return this;
  }

  SizeEdits memory(Role role, @Nullable Setting current, long mebibytes) {
    Field field = deciding(role, current, Resources.MEMORY);
    // Flink's own keys do not take Mi, and Kubernetes' do not mean MiB by m.
    boolean isQuantity = isUnder(field, "requests") || isUnder(field, "limits");
    String unit = isQuantity || field.in(workload.json()).asText().endsWith("i") ? "Mi" : "m";
    setWithLimit(field, mebibytes, amount -> amount + unit);
    return this;
  }

  /** Scales each amount of disk or of a device that a TaskManager's slots share. */
  SizeEdits diskAndDevices(LongUnaryOperator scale) {
    Value role = workload.spec().get(Role.TASK_MANAGER.specField);
    scale(role.get("resource").get("ephemeralStorage"), STORAGE, scale);
    scaleOthers(role.get("resources"), scale);
    scaleTemplate(role.get("podTemplate"), scale);
    // The JobManager has the common template too, so nothing in that falls.
    scaleTemplate(
        workload.spec().get("podTemplate"), amount -> Math.max(amount, scale.applyAsLong(amount)));
    new TreeMap<>(requireNonNull(review.demand().cluster()).supply().external())
        .forEach(
            (name, amount) -> {
              if (scale.applyAsLong(amount) != amount) {
                setting(
                    "external-resource." + name + ".amount",
                    Long.toString(scale.applyAsLong(amount)));
              }
            });
    return this;
  }

  private void scaleTemplate(Value template, LongUnaryOperator scale) {
    for (Value container : template.get("spec").get("containers").items()) {
      if (container.get("name").text().equals(Role.MAIN_CONTAINER)) {
        scaleOthers(container.get("resources"), scale);
      }
    }
    for (Value volume : template.get("spec").get("volumes").items()) {
      scale(volume.get("emptyDir").get("sizeLimit"), STORAGE, scale);
      scaleOthers(
          volume.get("ephemeral").get("volumeClaimTemplate").get("spec").get("resources"), scale);
    }
  }

  private void scaleOthers(Value resources, LongUnaryOperator scale) {
    Stream.of("requests", "limits")
        .flatMap(section -> resources.get(section).entries().stream())
        .filter(
            amount -> !amount.key().equals(Resources.CPU) && !amount.key().equals(Resources.MEMORY))
        .forEach(amount -> scale(amount, amount.key(), scale));
  }

  private void scale(Value quantity, String resource, LongUnaryOperator scale) {
    BigDecimal stated = Quantities.parse(quantity.node().asText());
    long amount = stated == null ? 0 : Quantities.roundedUp(stated);
    long scaled = scale.applyAsLong(amount);
    if (scaled != amount) {
      long unit = scaled < Quantities.MEBIBYTE ? 1 : Quantities.MEBIBYTE;
      patch.set(
          quantity.field(),
          TextNode.valueOf(
              Quantities.canonical(
                  resource, Quantities.multiply(Quantities.divideRoundingUp(scaled, unit), unit))));
    }
  }

  /** A limit that stands beside a request keeps its ratio to it. */
  private void setWithLimit(Field field, long amount, LongFunction<String> format) {
    patch.set(field, TextNode.valueOf(format.apply(amount)));
    if (isUnder(field, "requests")) {
      Field limitField =
          requireNonNull(requireNonNull(field.parent()).parent())
              .child("limits")
              .child(field.segment());
      BigDecimal request = Quantities.parse(field.in(workload.json()).asText());
      BigDecimal limit = Quantities.parse(limitField.in(workload.json()).asText());
      if (request != null && limit != null && request.signum() > 0) {
        long scaled =
            Quantities.roundedUp(
                limit.multiply(BigDecimal.valueOf(amount)).divide(request, 0, RoundingMode.FLOOR));
        patch.set(limitField, TextNode.valueOf(format.apply(Math.max(amount, scaled))));
      }
    }
  }

  private Field deciding(Role role, @Nullable Setting current, String resource) {
    if (current != null && current.field() != null) {
      return current.field();
    }
    Value sized = workload.spec().get(role.specField);
    boolean usesResources =
        sized.get("resources").node().valueStream().anyMatch(section -> !section.isEmpty());
    return (usesResources ? sized.get("resources").get("requests") : sized.get("resource"))
        .field()
        .child(resource);
  }

  private static boolean isUnder(Field field, String name) {
    return field.parent() != null && field.parent().segment().equals(name);
  }

  private Field spec() {
    return workload.spec().field();
  }
}
