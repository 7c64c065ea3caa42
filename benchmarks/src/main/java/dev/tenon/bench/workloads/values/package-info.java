/** Kernels that make many small immutable objects, few of which escape. */
@NullMarked
package dev.tenon.bench.workloads.values;

import org.jspecify.annotations.NullMarked;
