/** The host {@code native}: class files in, an object file and a C header out. */
@NullMarked
package dev.tenon.aot;

import org.jspecify.annotations.NullMarked;
