/**
 * Tests that run a CPU target's own selection, with no reshaping before it and no host around it. A
 * target's tests supply a {@link dev.tenon.testkit.machine.Runner} for each processor.
 */
@NullMarked
package dev.tenon.testkit.machine;

import org.jspecify.annotations.NullMarked;
