/**
 * Register allocation: liveness and demand, spilling, and a register for every value of a kernel
 * that stays in SSA form. {@link dev.tenon.target.gcn.allocate.Allocation} lists the steps.
 */
@NullMarked
package dev.tenon.target.gcn.allocate;

import org.jspecify.annotations.NullMarked;
