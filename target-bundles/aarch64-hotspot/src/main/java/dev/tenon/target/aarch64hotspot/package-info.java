/**
 * HotSpot's conventions on AArch64 under Linux: the registers and instructions for the protocol of
 * {@link dev.tenon.linkage.hotspot}.
 */
@NullMarked
package dev.tenon.target.aarch64hotspot;

import org.jspecify.annotations.NullMarked;
