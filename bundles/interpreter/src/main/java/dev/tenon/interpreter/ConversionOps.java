package dev.tenon.interpreter;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;

/** The conversions, as Java's casts. */
final class ConversionOps {
  private ConversionOps() {}

  static void define(Rules rules) {
    rules.gives(Op.SEXT8, step -> step.result((byte) step.asInt(0)));
    rules.gives(Op.SEXT16, step -> step.result((short) step.asInt(0)));
    rules.gives(Op.SEXT, step -> step.result(step.asInt(0)));
    rules.gives(Op.ZEXT, step -> step.result(Integer.toUnsignedLong(step.asInt(0))));
    rules.gives(Op.TRUNC, step -> Datum.of(step.asInt(0)));
    rules.gives(Op.FROM_BOOL, step -> step.result(step.holds(0) ? 1 : 0));
    rules.gives(Op.TO_FLOAT, ConversionOps::toFloat);
    rules.gives(Op.TO_INT, ConversionOps::toInt);
    rules.gives(Op.FCONVERT, step -> FloatOps.rounded(step.kind(), step.operand(0).asDouble()));
    rules.gives(Op.BITCAST, ConversionOps::bitcast);
  }

  /** It rounds once: a long does not go to a float by way of a double. */
  private static Datum toFloat(Step step) {
    long value = step.bits(0);
    return step.kind() == Kind.F32 ? Datum.of((float) value) : Datum.of((double) value);
  }

  private static Datum toInt(Step step) {
    double value = step.operand(0).asDouble();
    return step.result(step.kind() == Kind.I32 ? (int) value : (long) value);
  }

  private static Datum bitcast(Step step) {
    step.trace().arbitrary |= FloatOps.isOpenNaN(step.operand(0));
    return step.result(step.bits(0));
  }
}
