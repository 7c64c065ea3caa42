/** How the compiler's time, memory and stack grow with the size of a method. */
@NullMarked
package dev.tenon.itests.scale;

import org.jspecify.annotations.NullMarked;
