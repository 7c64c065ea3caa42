/**
 * Checks GCN code against the table of {@link dev.tenon.target.gcnvalidator.Rule}s. It trusts
 * nothing that a pass recorded: dominance, liveness and waits are worked out again here.
 */
@Export
@NullMarked
package dev.tenon.target.gcnvalidator;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
