/**
 * Finds the method and the phase that make a command fail. {@link dev.tenon.cli.bisect.Bisection}
 * chooses the experiments, and {@link dev.tenon.cli.bisect.Shell} carries them out.
 */
@NullMarked
package dev.tenon.cli.bisect;

import org.jspecify.annotations.NullMarked;
