/**
 * The {@code lowering} phase: HotSpot's objects, barriers, locks and calls, spelt out as loads,
 * stores, atomics and calls for any target. Each class builds one family of ops.
 */
@NullMarked
package dev.tenon.hotspot.lowering;

import org.jspecify.annotations.NullMarked;
