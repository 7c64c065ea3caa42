/** The running VM as a whole: its tables, its stubs, and the way code is handed to it. */
@NullMarked
package dev.tenon.hotspot.vm;

import org.jspecify.annotations.NullMarked;
