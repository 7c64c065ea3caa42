/**
 * How the platform drives Tenon's own hosts and tools, what it keeps for them across a swap, and
 * the JSON that they all write.
 *
 * <p>Internal: any release may change it.
 */
@NullMarked
package dev.tenon.platform;

import org.jspecify.annotations.NullMarked;
