/** A whole program: the functions still to compile, and what can only be judged across them. */
@NullMarked
package dev.tenon.aot.program;

import org.jspecify.annotations.NullMarked;
