/** The control channel: where a JVM's socket is, and how a command and its reply travel over it. */
@NullMarked
package dev.tenon.runtime.control;

import org.jspecify.annotations.NullMarked;
