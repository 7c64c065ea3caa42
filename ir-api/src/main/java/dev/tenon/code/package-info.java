/**
 * What a target hands to a host: bytes, and the places in them that the host has to know.
 *
 * <p>A later release may add components to its records and subtypes to its sealed types.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.code;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
