package dev.tenon.target.gcnemulator.wave;

import dev.tenon.target.gcnemulator.alu.Bits;
import dev.tenon.target.gcnemulator.alu.Operation;
import dev.tenon.target.gcnemulator.alu.Precision;
import dev.tenon.target.gcnemulator.wave.Fault.Kind;
import dev.tenon.target.gcnisa.op.Opcode;
import java.util.function.DoubleBinaryOperator;

/** The new value that an atomic stores, from the old one and its data, all without sign. */
final class Atomics {
  private Atomics() {}

  /** An opcode's name says what it does: {@code ds_max_rtn_i32}, {@code global_atomic_smax_x2}. */
  static Operation of(Opcode opcode, int bytes) {
    String name = opcode.mnemonic().replaceFirst("^(ds|[a-z]+_atomic)_", "");
    String verb = name.split("_", 2)[0];
    if (name.endsWith("_f32") || name.endsWith("_f64")) {
      return ofFloats(verb, bytes == 4 ? Precision.SINGLE : Precision.DOUBLE);
    }
    int width = bytes * Byte.SIZE;
    String sign = name.endsWith("_i32") || name.endsWith("_i64") ? "s" : "u";
    return switch (verb.equals("min") || verb.equals("max") ? sign + verb : verb) {
      case "swap", "wrxchg" -> (_, a, _) -> a;
      case "cmpswap" -> (old, a, expected) -> old == expected ? a : old;
      case "cmpst" -> (old, expected, b) -> old == expected ? b : old;
      case "add" -> (old, a, _) -> old + a;
      case "sub" -> (old, a, _) -> old - a;
      case "rsub" -> (old, a, _) -> a - old;
      case "and" -> (old, a, _) -> old & a;
      case "or" -> (old, a, _) -> old | a;
      case "xor" -> (old, a, _) -> old ^ a;
      case "mskor" -> (old, mask, b) -> (old & ~mask) | b;
      case "smin" -> (old, a, _) -> Math.min(Bits.signed(old, width), Bits.signed(a, width));
      case "smax" -> (old, a, _) -> Math.max(Bits.signed(old, width), Bits.signed(a, width));
      case "umin" -> (old, a, _) -> isBelow(a, old) ? a : old;
      case "umax" -> (old, a, _) -> isBelow(old, a) ? a : old;
      case "inc" -> (old, limit, _) -> isBelow(old, limit) ? old + 1 : 0;
      case "dec" -> (old, limit, _) -> old == 0 || isBelow(limit, old) ? limit : old - 1;
      default -> throw new Fault(Kind.UNSUPPORTED, opcode.mnemonic());
    };
  }

  private static Operation ofFloats(String verb, Precision precision) {
    if (verb.equals("cmpst")) {
      return (old, expected, b) -> precision.widen(old) == precision.widen(expected) ? b : old;
    }
    DoubleBinaryOperator operation =
        switch (verb) {
          case "min" -> (old, a) -> a < old || Double.isNaN(old) ? a : old;
          case "max" -> (old, a) -> a > old || Double.isNaN(old) ? a : old;
          default -> Double::sum;
        };
    return (old, a, _) ->
        precision.narrow(operation.applyAsDouble(precision.widen(old), precision.widen(a)));
  }

  private static boolean isBelow(long a, long b) {
    return Long.compareUnsigned(a, b) < 0;
  }
}
