/** Plain loops over arrays. */
@NullMarked
package dev.tenon.bench.workloads.loops;

import org.jspecify.annotations.NullMarked;
