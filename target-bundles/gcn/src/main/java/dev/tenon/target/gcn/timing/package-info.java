/** Adds the waits and the no-ops for which the hardware has no interlock. */
@NullMarked
package dev.tenon.target.gcn.timing;

import org.jspecify.annotations.NullMarked;
