/** The order in which blocks are emitted. */
@Export
@NullMarked
package dev.tenon.codegen.layout;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
