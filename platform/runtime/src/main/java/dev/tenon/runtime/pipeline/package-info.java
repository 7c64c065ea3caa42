/**
 * Resolves a manifest against the installed plug-ins into a generation, and runs a generation on a
 * function. Nothing here knows of OSGi or of a virtual machine.
 */
@NullMarked
package dev.tenon.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
