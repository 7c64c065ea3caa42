/**
 * The {@code parser} phase, which turns bytecode into IR by abstract interpretation.
 *
 * <p>{@code Walk} visits the blocks and {@code Merges} joins their frames. The other classes each
 * build one family of bytecodes, on the {@code Parse} that they all share. A bytecode leaves its
 * operands on the stack until its checks are done, so that their state runs it again. When a path
 * ends, the builder is left standing nowhere.
 */
@NullMarked
package dev.tenon.phase.parser;

import org.jspecify.annotations.NullMarked;
