/**
 * HotSpot's protocol for compiled code, as far as it is the same on all machines. A linkage to
 * HotSpot extends four classes with its machine's registers and instructions: {@link
 * dev.tenon.linkage.hotspot.HotSpotConventions}, {@link dev.tenon.linkage.hotspot.Writer}, {@link
 * dev.tenon.linkage.hotspot.MethodFrame} and {@link dev.tenon.linkage.hotspot.Stubs}.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.linkage.hotspot;

import org.jspecify.annotations.NullMarked;
