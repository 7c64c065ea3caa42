/**
 * Sums up repeated measurements, and tells a difference from noise. They are taken as logarithms,
 * since noise in a time grows with the time, and since a ratio and its inverse must tell the same
 * story.
 */
@NullMarked
package dev.tenon.cli.statistics;

import org.jspecify.annotations.NullMarked;
