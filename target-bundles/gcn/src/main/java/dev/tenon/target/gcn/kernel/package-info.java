/**
 * What makes a method a kernel while it still has Java's ops: its entry, and the library's calls.
 */
@NullMarked
package dev.tenon.target.gcn.kernel;

import org.jspecify.annotations.NullMarked;
