/**
 * The last phase before selection. {@link dev.tenon.phase.reshaping.Reshaping} walks the function,
 * {@code Shaper} builds ops that the target supports, and the other classes hold the identities.
 */
@NullMarked
package dev.tenon.phase.reshaping;

import org.jspecify.annotations.NullMarked;
