/** Reads YAML and JSON into workloads and cluster objects, keeping file and line. */
@NullMarked
package io.slotguard.manifest;

import org.jspecify.annotations.NullMarked;
