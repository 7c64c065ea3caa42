/** The shared steps of a back end, as passes that a target lists and a manifest can name. */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.codegen.pass;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
