/**
 * What several of Tenon's own phases and hosts share: aliases, inductions and counted loops, the
 * copying of loops, and the remarks on what is left in the end.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.analysis.internal;

import org.jspecify.annotations.NullMarked;
