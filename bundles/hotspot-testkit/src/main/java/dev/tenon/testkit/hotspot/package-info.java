/** A stand-in for the HotSpot host, against which a linkage's code can be written and read. */
@NullMarked
package dev.tenon.testkit.hotspot;

import org.jspecify.annotations.NullMarked;
