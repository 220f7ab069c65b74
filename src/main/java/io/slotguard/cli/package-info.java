/** The command line. */
@NullMarked
package io.slotguard.cli;

import org.jspecify.annotations.NullMarked;
