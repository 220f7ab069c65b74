/**
 * The types that the FlinkCapacityPolicy CRD is generated from. Policies themselves are read by
 * {@link io.slotguard.policy.PolicyReader}, from files and from the API server alike.
 */
@NullMarked
package io.slotguard.kube.crd;

import org.jspecify.annotations.NullMarked;
