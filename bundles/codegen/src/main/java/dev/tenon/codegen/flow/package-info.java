/** What layout and allocation both need to know of a machine function: order, dominators, loops. */
@NullMarked
package dev.tenon.codegen.flow;

import org.jspecify.annotations.NullMarked;
