/** The certificate that the webhook serves, and who may call it. */
@NullMarked
package io.slotguard.tls;

import org.jspecify.annotations.NullMarked;
