package dev.tenon.code;

import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;

/**
 * A place at which compiled code may hand over to the interpreter.
 *
 * @param number by which {@link dev.tenon.platform.TrapCounters} knows it
 * @param position of the bet, or if there is none, of the bytecode at which the interpreter goes on
 */
public record TrapSite(long number, Trap trap, Position position) {}
