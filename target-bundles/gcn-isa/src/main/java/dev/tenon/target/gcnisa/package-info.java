/**
 * The AMD GCN chips, and the tables of how they differ. The packages below hold what the target,
 * the validator and the emulator share.
 */
@Export
@NullMarked
package dev.tenon.target.gcnisa;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
