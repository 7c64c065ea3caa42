/**
 * What every CPU target asks of a linkage: registers, calling conventions and the host's code
 * sequences. A target adds the method that hands its own assembler to the linkage.
 *
 * <p>A later release may add components to its records.
 */
@Export
@NullMarked
@Version("1.0.0")
package dev.tenon.codegen.link;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
