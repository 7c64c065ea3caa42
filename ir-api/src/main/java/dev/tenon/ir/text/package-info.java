/**
 * The {@code .tir} text form of the IR, which {@code docs/ir.md} describes.
 *
 * <p>{@link dev.tenon.ir.text.IrPrinter} writes it and {@link dev.tenon.ir.text.IrParser} reads it.
 * A text declares the classes, members and objects that it mentions, so reading needs no JVM host.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.ir.text;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
