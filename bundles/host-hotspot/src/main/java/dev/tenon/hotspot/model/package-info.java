/** Tenon's class model over JVMCI's, with the addresses and offsets that lowering needs. */
@NullMarked
package dev.tenon.hotspot.model;

import org.jspecify.annotations.NullMarked;
