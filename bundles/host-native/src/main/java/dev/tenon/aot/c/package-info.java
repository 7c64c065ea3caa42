/** What C sees: signatures, names and the header. */
@NullMarked
package dev.tenon.aot.c;

import org.jspecify.annotations.NullMarked;
