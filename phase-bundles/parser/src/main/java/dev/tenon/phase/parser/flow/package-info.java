/**
 * What is learnt from a method's bytecode before any IR is built: its blocks, their order and
 * loops, live locals, the nesting of locks, and the odds of its branches. {@link
 * dev.tenon.phase.parser.flow.FlowGraph} is the way in.
 */
@NullMarked
package dev.tenon.phase.parser.flow;

import org.jspecify.annotations.NullMarked;
