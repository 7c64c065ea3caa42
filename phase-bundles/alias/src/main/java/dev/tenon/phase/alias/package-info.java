/**
 * The {@code alias} phase, which removes needless reads, writes and zeroing.
 *
 * <p>An {@link dev.tenon.phase.alias.Address} is a place within an alias class. A read goes if a
 * {@link dev.tenon.phase.alias.Search} back through the {@link dev.tenon.phase.alias.History} finds
 * its value, and a write if {@link dev.tenon.phase.alias.DeadStores} finds the next one first.
 */
@NullMarked
package dev.tenon.phase.alias;

import org.jspecify.annotations.NullMarked;
