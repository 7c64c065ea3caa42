/**
 * HotSpot's conventions on x86-64 under the System V ABI: frames, entry points, calls, polls,
 * traps, exceptions, and the runtime stubs that they share.
 */
@NullMarked
package dev.tenon.target.x86hotspot;

import org.jspecify.annotations.NullMarked;
