/** Runs the rules, compares with the old object, applies policy and searches for fixes. */
@NullMarked
package io.slotguard.review;

import org.jspecify.annotations.NullMarked;
