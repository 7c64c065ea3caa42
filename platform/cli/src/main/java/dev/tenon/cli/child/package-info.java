/** Runs a user's command as a child process, and puts Tenon into the JVMs that it starts. */
@NullMarked
package dev.tenon.cli.child;

import org.jspecify.annotations.NullMarked;
