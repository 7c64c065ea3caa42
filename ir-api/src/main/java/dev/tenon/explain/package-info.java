/**
 * What the compiler tells its users.
 *
 * <p>A phase makes {@link dev.tenon.explain.Remark}s and {@link dev.tenon.explain.CallRemark}s,
 * which refer to the program's methods. The platform turns them into a {@link
 * dev.tenon.explain.CompilationRecord} of plain text and numbers, which can be kept without holding
 * any class.
 *
 * <p>A later release may add constants to its enums and components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.explain;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
