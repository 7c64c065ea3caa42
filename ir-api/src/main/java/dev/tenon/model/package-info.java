/**
 * Tenon's own view of classes, methods, fields, profiles and heap objects, which a host implements.
 *
 * <p>Model objects belong to one compilation and are unique within it, so {@code ==} compares them.
 * A <em>literal</em> is an {@code Integer}, {@code Long}, {@code Float}, {@code Double} or {@link
 * dev.tenon.model.HeapObject}, or {@link dev.tenon.model.Null#NULL}. Methods whose names start with
 * {@code assume} make the compiled code depend on their answer: the host discards the code when the
 * answer stops being true.
 *
 * <p>A later release may add constants to its enums and components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.model;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
