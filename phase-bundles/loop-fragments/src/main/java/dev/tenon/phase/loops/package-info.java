/** The {@code loop-fragments} phase, which moves work out of loops. */
@NullMarked
package dev.tenon.phase.loops;

import org.jspecify.annotations.NullMarked;
