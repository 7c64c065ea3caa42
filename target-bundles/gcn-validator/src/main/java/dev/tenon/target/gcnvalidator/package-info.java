/**
 * Checks GCN code against the table of {@link dev.tenon.target.gcnvalidator.Rule}s. It trusts
 * nothing that a pass recorded: dominance, liveness and waits are worked out again here.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.target.gcnvalidator;

import org.jspecify.annotations.NullMarked;
