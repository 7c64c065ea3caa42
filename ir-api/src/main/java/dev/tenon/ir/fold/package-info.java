/** The rules by which the builder narrows types and simplifies instructions. Not exported. */
@NullMarked
package dev.tenon.ir.fold;

import org.jspecify.annotations.NullMarked;
