/**
 * The host that makes Tenon the top-tier compiler of a HotSpot VM, through JVMCI. No JVMCI type
 * leaves this bundle.
 */
@NullMarked
package dev.tenon.hotspot;

import org.jspecify.annotations.NullMarked;
