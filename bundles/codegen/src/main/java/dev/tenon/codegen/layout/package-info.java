/** The order in which blocks are emitted. */
@NullMarked
package dev.tenon.codegen.layout;

import org.jspecify.annotations.NullMarked;
