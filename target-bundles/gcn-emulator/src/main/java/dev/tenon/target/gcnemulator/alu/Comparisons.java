package dev.tenon.target.gcnemulator.alu;

import static java.lang.Double.longBitsToDouble;

import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Opcodes;
import dev.tenon.target.gcnisa.op.ValueType;
import dev.tenon.target.gcnisa.op.Vopc;

/** The vector comparisons. A test is the set of the four outcomes for which it holds. */
final class Comparisons {
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;
  private static final int UNORDERED = 8;

  private Comparisons() {}

  static void addTo(Table table) {
    for (Opcode opcode : Opcodes.all()) {
      if (opcode instanceof Vopc comparison) {
        table.flag(condition(comparison), opcode);
      }
    }
  }

  private static Table.Condition condition(Vopc opcode) {
    ValueType type = opcode.type();
    if (opcode.test() == Vopc.Test.CLASS) {
      // This test alone gets the bits as they are, since no mode applies to it.
      Precision precision = Precision.of(type);
      return (a, classes, _) -> (classes >> precision.classOf(precision.widen(a)) & 1) != 0;
    }
    // The low bits of the opcode's number are that set.
    int outcomes = opcode.number() & (type.isFloat() ? 0xF : 0x7);
    if (type.isFloat()) {
      return (a, b, _) -> (outcomes & outcome(longBitsToDouble(a), longBitsToDouble(b))) != 0;
    }
    long bias = type == ValueType.U64 ? Long.MIN_VALUE : 0;
    return (a, b, _) -> (outcomes & (a == b ? EQUAL : a + bias < b + bias ? LESS : GREATER)) != 0;
  }

  private static int outcome(double a, double b) {
    return a < b ? LESS : a == b ? EQUAL : a > b ? GREATER : UNORDERED;
  }
}
