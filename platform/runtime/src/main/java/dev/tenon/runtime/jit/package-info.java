/**
 * The platform as a virtual machine's compiler: its settings, its answer to each request, and the
 * log and statistics that record the answers.
 */
@NullMarked
package dev.tenon.runtime.jit;

import org.jspecify.annotations.NullMarked;
