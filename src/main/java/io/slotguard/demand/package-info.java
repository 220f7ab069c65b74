/** Turns a workload into configuration, slots, TaskManagers, pods and memory. */
@NullMarked
package io.slotguard.demand;

import org.jspecify.annotations.NullMarked;
