package dev.tenon.target.gcnemulator.alu;

/**
 * A function of up to three values, in the order of an opcode's operands.
 *
 * <p>An integer is extended to 64 bits as its slot's type says, and a float of any size is widened
 * to the bits of a double. A mask gives 0 or 1. The result is in the same form and is not yet cut
 * to size, so it still shows a carry and can be saturated.
 */
@FunctionalInterface
public interface Operation {
  long apply(long a, long b, long c);
}
