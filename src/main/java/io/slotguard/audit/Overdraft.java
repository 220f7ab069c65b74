package io.slotguard.audit;

import io.slotguard.limits.Allowance;
import io.slotguard.limits.Bound;
import io.slotguard.manifest.WorkloadId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A limit that promises more than it has, said once for all that draw on it.
 *
 * @param namespace the first of them, where it is shared
 * @param atFault the workloads that ask for what it does not have; none where it was cut
 * @param others how many more draw on it
 */
public record Overdraft(String namespace, Allowance line, List<WorkloadId> atFault, long others) {
  static List<Overdraft> in(List<AuditGroup> namespaces) {
    Map<List<Object>, Overdraft> byLimit = new LinkedHashMap<>();
    for (AuditGroup group : namespaces) {
      NamespaceAudit namespace = group.namespaces().get(0);
      for (Allowance line : namespace.overdrawn()) {
        Bound limit = line.source().id();
        List<Object> key = List.of(line.source().isShared() ? "" : namespace.name(), limit);
        Overdraft sum =
            byLimit.computeIfAbsent(
                key, unused -> new Overdraft(namespace.name(), line, new ArrayList<>(), 0));
        List<WorkloadId> atFault =
            group.rows().stream()
                .filter(
                    row ->
                        row.audit().risks().stream()
                            .map(risk -> risk.finding().bound())
                            .anyMatch(bound -> bound.kind().named(bound.name()).equals(limit)))
                .map(AuditRow::id)
                .toList();
        sum.atFault.addAll(atFault);
        byLimit.put(
            key,
            new Overdraft(
                sum.namespace,
                sum.line,
                sum.atFault,
                sum.others + group.rows().size() - atFault.size()));
      }
    }
    return List.copyOf(byLimit.values());
  }
}
