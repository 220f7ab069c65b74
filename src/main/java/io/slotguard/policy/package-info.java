/** Which policies match a workload, and what each lets a finding do. */
@NullMarked
package io.slotguard.policy;

import org.jspecify.annotations.NullMarked;
