/** Compilation ahead of time: which methods to take, the work on them, and the files it leaves. */
@NullMarked
package dev.tenon.runtime.aot;

import org.jspecify.annotations.NullMarked;
