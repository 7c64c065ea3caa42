/** Kernels on the Vector API. Their species are fixed, so that all machines give one result. */
@NullMarked
package dev.tenon.bench.workloads.vectors;

import org.jspecify.annotations.NullMarked;
