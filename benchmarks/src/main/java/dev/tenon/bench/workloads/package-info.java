/**
 * The jobs that are measured. Each does the same work every time, on input that it makes from a
 * seed. A checksum leaves out what may differ between JVMs, such as identity hashes and the order
 * of a sum of floats.
 */
@NullMarked
package dev.tenon.bench.workloads;

import org.jspecify.annotations.NullMarked;
