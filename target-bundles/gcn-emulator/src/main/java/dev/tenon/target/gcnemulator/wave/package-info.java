/** One wave: its registers, the memory that it sees, and how each instruction changes them. */
@NullMarked
package dev.tenon.target.gcnemulator.wave;

import org.jspecify.annotations.NullMarked;
