/** Real libraries under load. */
@NullMarked
package dev.tenon.bench.workloads.apps;

import org.jspecify.annotations.NullMarked;
