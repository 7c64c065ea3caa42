/**
 * The last phase before selection. {@link dev.tenon.phase.reshaping.Reshaping} walks the function,
 * {@code Shaper} builds ops that the target supports, and each other class holds one family of
 * rewrites.
 */
@NullMarked
package dev.tenon.phase.reshaping;

import org.jspecify.annotations.NullMarked;
