/** What objects, arrays and classes look like in memory. */
@NullMarked
package dev.tenon.aot.layout;

import org.jspecify.annotations.NullMarked;
