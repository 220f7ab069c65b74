/** Reads a JobManager log, of any size, for the reasons why a job lacked slots. */
@NullMarked
package io.slotguard.diagnose;

import org.jspecify.annotations.NullMarked;
