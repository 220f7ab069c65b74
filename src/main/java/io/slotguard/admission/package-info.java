/** The webhook. */
@NullMarked
package io.slotguard.admission;

import org.jspecify.annotations.NullMarked;
