/** The platform inside a program: it compiles with the host that needs no VM, for this process. */
@NullMarked
package dev.tenon.runtime.embed;

import org.jspecify.annotations.NullMarked;
