/** Compiles the methods of a library that is loaded into this VM, but never initialized or run. */
@NullMarked
package dev.tenon.hotspot.survey;

import org.jspecify.annotations.NullMarked;
