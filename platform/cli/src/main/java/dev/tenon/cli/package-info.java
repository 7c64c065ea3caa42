/**
 * The command line, apart from the work of {@code java} and {@code flags}, which the launcher
 * script does to spare applications a second JVM.
 */
@NullMarked
package dev.tenon.cli;

import org.jspecify.annotations.NullMarked;
