/**
 * HotSpot's protocol for compiled code, as far as it is the same on all machines. A linkage to
 * HotSpot extends four classes with its machine's registers and instructions: {@link
 * dev.tenon.linkage.hotspot.HotSpotConventions}, {@link dev.tenon.linkage.hotspot.Writer}, {@link
 * dev.tenon.linkage.hotspot.MethodFrame} and {@link dev.tenon.linkage.hotspot.Stubs}.
 */
@Export
@NullMarked
package dev.tenon.linkage.hotspot;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
