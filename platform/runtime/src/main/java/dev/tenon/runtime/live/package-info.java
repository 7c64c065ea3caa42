/**
 * The platform's life inside an application's VM: the launch, swaps as transactions, and the
 * commands and file changes that cause them.
 */
@NullMarked
package dev.tenon.runtime.live;

import org.jspecify.annotations.NullMarked;
