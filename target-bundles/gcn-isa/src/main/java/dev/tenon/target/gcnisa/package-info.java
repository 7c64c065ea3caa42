/**
 * The AMD GCN chips, and the tables of how they differ. The packages below hold what the target,
 * the validator and the emulator share.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.target.gcnisa;

import org.jspecify.annotations.NullMarked;
