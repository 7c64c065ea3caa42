/**
 * The work of {@code tenon compare}. A {@code Contest} has a {@code Track} measure each contender
 * in turn, and its {@code Results} are printed as a table or as JSON.
 */
@NullMarked
package dev.tenon.cli.compare;

import org.jspecify.annotations.NullMarked;
