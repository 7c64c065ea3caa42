/**
 * The verifier of the IR. {@link dev.tenon.ir.verify.Verifier} is the way in, and each other class
 * checks one family of rules. Together they take time about linear in the size of the function.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.ir.verify;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
