/** Reviews what is already stored: once for the command line, and continually in the server. */
@NullMarked
package io.slotguard.audit;

import org.jspecify.annotations.NullMarked;
