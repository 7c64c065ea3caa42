package dev.tenon.target.x86.select;

import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Packed;

/** Shifts and rotations of all lanes by one count. The processor has none for bytes. */
final class ShiftRules {
  private static final Direction LEFT =
      new Direction(
          ByLane.of(null, Packed.PSLLW, Packed.PSLLD, Packed.PSLLQ),
          ByLane.of(null, Packed.PSLLW_IMMEDIATE, Packed.PSLLD_IMMEDIATE, Packed.PSLLQ_IMMEDIATE));
  private static final Direction RIGHT =
      new Direction(
          ByLane.of(null, Packed.PSRLW, Packed.PSRLD, Packed.PSRLQ),
          ByLane.of(null, Packed.PSRLW_IMMEDIATE, Packed.PSRLD_IMMEDIATE, Packed.PSRLQ_IMMEDIATE));
  private static final Direction RIGHT_WITH_SIGN =
      new Direction(
          ByLane.of(null, Packed.PSRAW, Packed.PSRAD, Packed.VPSRAQ),
          ByLane.of(null, Packed.PSRAW_IMMEDIATE, Packed.PSRAD_IMMEDIATE, Packed.VPSRAQ_IMMEDIATE));
  private static final ByLane ROTATE =
      ByLane.of(null, null, Packed.VPROLD_IMMEDIATE, Packed.VPROLQ_IMMEDIATE);

  private record Direction(ByLane byRegister, ByLane byImmediate) {}

  private ShiftRules() {}

  static boolean has(Features features, Lanewise op, Kind kind) {
    return features.has(direction(op).byRegister, kind);
  }

  private static Direction direction(Lanewise op) {
    return op == Lanewise.SHR ? RIGHT_WITH_SIGN : op == Lanewise.USHR ? RIGHT : LEFT;
  }

  static Term select(Features features, Instruction shift) {
    Lanewise op = shift.attribute(Lanewise.class);
    Kind kind = shift.kind();
    Value count = shift.operand(1);
    if (count instanceof Constant constant) {
      return byConstant(features, op, shift.operand(0), constant.asInt() & (kind.laneBits() - 1));
    }
    Term vector = Term.of(shift.operand(0));
    Term distance = Term.of(count).apply(Packed.MOVD_LOAD);
    if (count.type().min() < 0 || count.type().max() >= kind.laneBits()) {
      distance = distance.commute(Packed.PAND, distance.all(Storage.LONG, kind.laneBits() - 1));
    }
    Term shifted = vector.apply(direction(op).byRegister.get(kind), distance);
    if (op != Lanewise.ROTATE_LEFT) {
      return shifted;
    }
    // A shift by the whole width gives zero.
    Term rest = distance.all(Storage.LONG, kind.laneBits()).apply(Packed.PSUBQ, distance);
    return shifted.commute(Packed.POR, vector.apply(RIGHT.byRegister.get(kind), rest));
  }

  private static Term byConstant(Features features, Lanewise op, Value value, int count) {
    Kind kind = value.kind();
    Term vector = Term.of(value);
    Term shifted = vector.apply(direction(op).byImmediate.get(kind), count);
    if (op != Lanewise.ROTATE_LEFT) {
      return shifted;
    }
    if (features.has(ROTATE, kind)) {
      return vector.apply(ROTATE.get(kind), count);
    }
    if (count % Byte.SIZE != 0 || !features.sse42()) {
      return shifted.commute(
          Packed.POR, vector.apply(RIGHT.byImmediate.get(kind), kind.laneBits() - count));
    }
    int size = kind.lane().bytes();
    int[] sources = new int[vector.bytes];
    for (int i = 0; i < sources.length; i++) {
      sources[i] = (i & -size) | ((i - count / Byte.SIZE) & (size - 1));
    }
    return ShuffleRules.moveBytes(value, sources);
  }
}
