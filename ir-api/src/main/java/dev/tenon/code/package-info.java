/** What a target hands to a host: bytes, and the places in them that the host has to know. */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.code;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
