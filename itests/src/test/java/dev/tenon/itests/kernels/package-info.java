/**
 * Kernels that are compiled ahead of time and called from C: generated ones, those with records and
 * flat arrays, and the benchmarks beside gcc.
 */
package dev.tenon.itests.kernels;
