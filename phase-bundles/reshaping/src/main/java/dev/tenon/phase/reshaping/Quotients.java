package dev.tenon.phase.reshaping;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;

/** A division that the target lacks, from one that it has, or else bit by bit. */
final class Quotients {
  private Quotients() {}

  /** By magnitudes. That of MIN_VALUE is right when it is read as unsigned. */
  static Value signed(Shaper shaper, Value x, Value divisor) {
    if (x.kind() == Kind.I32 && shaper.supports(Op.DIV, Kind.I64)) {
      return widened(shaper, Op.SEXT, x, divisor);
    }
    Value magnitude = shaper.op(Op.UDIV, shaper.op(Op.ABS, x), shaper.op(Op.ABS, divisor));
    Value sign = shaper.sign(shaper.op(Op.XOR, x, divisor));
    return shaper.op(Op.SUB, shaper.op(Op.XOR, magnitude, sign), sign);
  }

  /** It has the dividend's sign, so an unsigned remainder of the magnitudes needs no quotient. */
  static Value signedRemainder(Shaper shaper, Value x, Value divisor) {
    if (shaper.supports(Op.DIV, x.kind()) || !shaper.supports(Op.UREM, x.kind())) {
      return Division.remainder(shaper, x, divisor, shaper.op(Op.DIV, x, divisor));
    }
    Value magnitude = shaper.op(Op.UREM, shaper.op(Op.ABS, x), shaper.op(Op.ABS, divisor));
    Value sign = shaper.sign(x);
    return shaper.op(Op.SUB, shaper.op(Op.XOR, magnitude, sign), sign);
  }

  static Value unsigned(Shaper shaper, Value x, Value divisor) {
    if (x.kind() == Kind.I32 && shaper.supports(Op.DIV, Kind.I64)) {
      return widened(shaper, Op.ZEXT, x, divisor);
    }
    return shaper.supports(Op.DIV, x.kind())
        ? byHalving(shaper, x, divisor)
        : bitByBit(shaper, x, divisor);
  }

  private static Value widened(Shaper shaper, Op widen, Value x, Value divisor) {
    return shaper.op(Op.TRUNC, shaper.op(Op.DIV, shaper.op(widen, x), shaper.op(widen, divisor)));
  }

  /**
   * Twice the quotient of half the dividend is at most one too small, as is zero if the divisor's
   * top bit is set.
   */
  private static Value byHalving(Shaper shaper, Value x, Value divisor) {
    Value doubled = shaper.op(Op.SHL, shaper.op(Op.DIV, shaper.op(Op.USHR, x, 1), divisor), 1);
    Value estimate = shaper.op(Op.AND, doubled, shaper.op(Op.XOR, shaper.sign(divisor), -1));
    Value rest = Division.remainder(shaper, x, divisor, estimate);
    Value missing = shaper.count(shaper.compare(Condition.UGE, rest, divisor), x.kind());
    return shaper.op(Op.ADD, estimate, missing);
  }

  /**
   * Long division. The dividend's bits leave one value at the top as the quotient's enter it at the
   * bottom. After k rounds the rest is below 2^k, so doubling it loses nothing. The loop is too
   * short to need a poll.
   */
  private static Value bitByBit(Shaper shaper, Value x, Value divisor) {
    Builder builder = shaper.builder();
    Kind kind = x.kind();
    Block loop = builder.function().newBlock();
    Block done = builder.function().newBlock();
    Value bits = loop.addParameter(Type.of(kind));
    Value rest = loop.addParameter(Type.of(kind));
    Value rounds = loop.addParameter(Type.I32);
    builder.jump(loop, x, builder.constant(kind, 0), builder.i32(kind.bits()));

    builder.at(loop);
    Value top = shaper.op(Op.USHR, bits, kind.bits() - 1);
    Value grown = shaper.op(Op.OR, shaper.op(Op.SHL, rest, 1), top);
    Value digit = shaper.count(shaper.compare(Condition.UGE, grown, divisor), kind);
    Value reduced = shaper.op(Op.SUB, grown, shaper.op(Op.AND, shaper.op(Op.NEG, digit), divisor));
    Value quotient = shaper.op(Op.OR, shaper.op(Op.SHL, bits, 1), digit);
    Value left = shaper.op(Op.ADD, rounds, -1);
    double last = 1.0 / kind.bits();
    builder.branch(
        shaper.compare(Condition.NE, left, builder.i32(0)),
        new Edge(loop, 1 - last, quotient, reduced, left),
        new Edge(done, last, quotient));
    builder.at(done);
    return done.addParameter(Type.of(kind));
  }
}
