package dev.tenon.target.gcnemulator.alu;

import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.ValueType;
import java.util.HashMap;
import java.util.Map;

/** Opcodes, and what each gives for its first result and for its flag: scc or a mask's bit. */
final class Table {
  final Map<Opcode, Operation> values = new HashMap<>();
  final Map<Opcode, Operation> flags = new HashMap<>();

  /** A test of the same values that an {@link Operation} gets. */
  @FunctionalInterface
  interface Condition {
    boolean holds(long a, long b, long c);
  }

  void value(Operation operation, Opcode... opcodes) {
    put(values, operation, opcodes);
  }

  void flag(Condition condition, Opcode... opcodes) {
    put(flags, (a, b, c) -> Bits.flag(condition.holds(a, b, c)), opcodes);
  }

  /** An addition or subtraction, whose flag says that the result does not fit its type. */
  void carrying(Operation operation, Opcode... opcodes) {
    value(operation, opcodes);
    for (Opcode opcode : opcodes) {
      ValueType type = opcode.results().getFirst().type();
      flag((a, b, c) -> !fits(operation.apply(a, b, c), type), opcode);
    }
  }

  private static boolean fits(long value, ValueType type) {
    return value == Bits.extend(value, type);
  }

  private static void put(Map<Opcode, Operation> map, Operation operation, Opcode... opcodes) {
    for (Opcode opcode : opcodes) {
      if (map.put(opcode, operation) != null) {
        throw new IllegalStateException(opcode + " has two meanings");
      }
    }
  }
}
