/**
 * What the HotSpot host shares with its linkages, free of JVMCI's types.
 *
 * <p>A linkage names each {@link dev.tenon.code.Site.Mark} after HotSpot's constant {@code
 * CodeInstaller::NAME}, and gives each {@link dev.tenon.code.Site.Call} a {@link
 * dev.tenon.hotspot.link.JavaCallee} or a {@link dev.tenon.hotspot.link.NativeCallee}. Class and
 * method pointers are plain integers in the IR; the host keeps what they point at alive.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.hotspot.link;

import org.jspecify.annotations.NullMarked;
