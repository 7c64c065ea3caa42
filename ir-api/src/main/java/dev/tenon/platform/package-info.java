/**
 * How the platform drives Tenon's own hosts and tools, and what it keeps for them across a swap.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.platform;

import org.jspecify.annotations.NullMarked;
