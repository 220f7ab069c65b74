/** Makes the value of the job graph annotation from a job's jar, or from a running job. */
@NullMarked
package io.slotguard.graph;

import org.jspecify.annotations.NullMarked;
