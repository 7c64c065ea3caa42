/**
 * A target for 64-bit RISC-V, with its linkage for the host {@code native}. Start at {@link
 * org.example.rv64.Rv64Target}.
 *
 * <p>A register that holds an int has that int's sign in its upper half, as the instructions that
 * end in W leave it. A truth value is 0 or 1.
 */
package org.example.rv64;
