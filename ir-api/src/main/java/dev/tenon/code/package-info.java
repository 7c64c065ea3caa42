/** What a target hands to a host: bytes, and the places in them that the host has to know. */
@Export
@NullMarked
package dev.tenon.code;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
