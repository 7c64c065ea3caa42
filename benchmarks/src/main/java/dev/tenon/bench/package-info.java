/**
 * The command {@code ./bench}. It starts the programs of {@code guest} in JVMs of their own, and
 * makes tables of what they print and what HotSpot logs.
 */
@NullMarked
package dev.tenon.bench;

import org.jspecify.annotations.NullMarked;
