/** The x86-64 target: the component, and what it can do on a given processor. */
@NullMarked
package dev.tenon.target.x86;

import org.jspecify.annotations.NullMarked;
