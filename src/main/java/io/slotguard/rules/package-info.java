/** One class per rule id: a demand and the view in, findings out. Rules know no actions. */
@NullMarked
package io.slotguard.rules;

import org.jspecify.annotations.NullMarked;
