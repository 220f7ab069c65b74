/** The view: quotas, limit ranges, nodes, policies and what is already promised. */
@NullMarked
package io.slotguard.cluster;

import org.jspecify.annotations.NullMarked;
