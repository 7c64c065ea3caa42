package dev.tenon.phase.intrinsics;

import static dev.tenon.ir.LaneConversion.FROM_FLOAT16;
import static dev.tenon.ir.LaneConversion.TO_FLOAT16;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.plugin.VectorUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** Functions of numbers: those of {@code Math}, and the bit operations of the box classes. */
final class ArithmeticIntrinsics {
  private static final String FLOAT = "java.lang.Float";
  private static final String DOUBLE = "java.lang.Double";

  private ArithmeticIntrinsics() {}

  static void addTo(Table table) {
    addMath(table, "java.lang.Math");
    addMath(table, "java.lang.StrictMath");
    addFunctions(table);
    addBits(table, "java.lang.Integer", "I");
    addBits(table, "java.lang.Long", "J");
    table.add("java.lang.Short", "reverseBytes", "(S)S", reverseTwoBytes(Op.SHR));
    table.add("java.lang.Character", "reverseBytes", "(C)C", reverseTwoBytes(Op.USHR));
    table.add(FLOAT, "floatToRawIntBits", "(F)I", bitcast(Kind.I32));
    table.add(FLOAT, "intBitsToFloat", "(I)F", bitcast(Kind.F32));
    table.add(FLOAT, "float16ToFloat", "(S)F", inALane(FROM_FLOAT16, Kind.I16X4, Kind.F32X4));
    table.add(FLOAT, "floatToFloat16", "(F)S", inALane(TO_FLOAT16, Kind.F32X4, Kind.I16X4));
    table.add(DOUBLE, "doubleToRawLongBits", "(D)J", bitcast(Kind.I64));
    table.add(DOUBLE, "longBitsToDouble", "(J)D", bitcast(Kind.F64));
    table.add(
        FLOAT, "floatToIntBits", "(F)I", collapsingNaN(Kind.I32, Float.floatToIntBits(Float.NaN)));
    table.add(
        DOUBLE,
        "doubleToLongBits",
        "(D)J",
        collapsingNaN(Kind.I64, Double.doubleToLongBits(Double.NaN)));
  }

  private static void addMath(Table table, String holder) {
    for (String type : List.of("I", "J")) {
      table.add(holder, "abs", descriptor(type, 1, type), op(Op.ABS));
      table.add(holder, "min", descriptor(type, 2, type), op(Op.MIN));
      table.add(holder, "max", descriptor(type, 2, type), op(Op.MAX));
    }
    for (String type : List.of("F", "D")) {
      table.add(holder, "abs", descriptor(type, 1, type), op(Op.FABS));
      table.add(holder, "min", descriptor(type, 2, type), op(Op.FMIN));
      table.add(holder, "max", descriptor(type, 2, type), op(Op.FMAX));
      table.add(holder, "fma", descriptor(type, 3, type), opIfSupported(Op.FMA));
    }
    table.add(holder, "sqrt", "(D)D", op(Op.SQRT));
    table.add(holder, "floor", "(D)D", opIfSupported(Op.FLOOR));
    table.add(holder, "ceil", "(D)D", opIfSupported(Op.CEIL));
    table.add(holder, "rint", "(D)D", opIfSupported(Op.RINT));
    table.add(holder, "round", "(F)I", round(Kind.I32, Float.floatToRawIntBits(0.5f)));
    table.add(holder, "round", "(D)J", round(Kind.I64, Double.doubleToRawLongBits(0.5)));
    table.add(holder, "multiplyHigh", "(JJ)J", op(Op.MUL_HIGH));
    table.add(holder, "unsignedMultiplyHigh", "(JJ)J", op(Op.UMUL_HIGH));
  }

  /** As calls they would seem to change all memory. */
  private static void addFunctions(Table table) {
    table.add("java.lang.StrictMath", "pow", "(DD)D", (site, _) -> square(site));
    for (Routine routine : EnumSet.range(Routine.SIN, Routine.POW)) {
      table.add(
          "java.lang.Math",
          routine.name().toLowerCase(Locale.ROOT),
          descriptor("D", routine.operandCount(), "D"),
          (site, _) -> (routine == Routine.POW && square(site)) || function(routine, site));
    }
  }

  private static boolean function(Routine routine, CallSite site) {
    return Sites.compilation(site).provides(routine)
        && Sites.give(
            site, site.builder().emit(Op.ROUTINE, Type.F64, routine, null, site.arguments()));
  }

  private static void addBits(Table table, String holder, String type) {
    String count = descriptor(type, 1, "I");
    table.add(holder, "bitCount", count, op(Op.BIT_COUNT));
    table.add(holder, "numberOfLeadingZeros", count, op(Op.LEADING_ZEROS));
    table.add(holder, "numberOfTrailingZeros", count, op(Op.TRAILING_ZEROS));
    table.add(holder, "reverseBytes", descriptor(type, 1, type), op(Op.REVERSE_BYTES));
    String rotation = descriptor(type.concat("I"), 1, type);
    table.add(holder, "rotateLeft", rotation, op(Op.ROTATE_LEFT));
    table.add(holder, "rotateRight", rotation, (site, _) -> rotateRight(site));
    table.add(
        holder, "compareUnsigned", descriptor(type, 2, "I"), (site, _) -> compareUnsigned(site));
    table.add(holder, "divideUnsigned", descriptor(type, 2, type), division(Op.UDIV));
    table.add(holder, "remainderUnsigned", descriptor(type, 2, type), division(Op.UREM));
  }

  private static String descriptor(String parameter, int count, String result) {
    return String.join("", "(", parameter.repeat(count), ")", result);
  }

  private static Intrinsic op(Op op) {
    return (site, _) -> Sites.give(site, site.builder().op(op, site.arguments()));
  }

  /** For ops that nothing but the library's own code can stand in for. */
  private static Intrinsic opIfSupported(Op op) {
    return (site, context) ->
        context.target().supports(op, site.argument(0).kind(), Sites.compilation(site).machine())
            && Sites.give(site, site.builder().op(op, site.arguments()));
  }

  /** Adding a half first would round twice. A number that saturates has no fraction. */
  private static Intrinsic round(Kind result, long half) {
    return (site, context) -> {
      Value number = site.argument(0);
      if (!context.target().supports(Op.FLOOR, number.kind(), Sites.compilation(site).machine())) {
        return false;
      }
      Builder builder = site.builder();
      Value floor = builder.op(Op.FLOOR, number);
      Value fraction = builder.op(Op.FSUB, number, floor);
      Value up =
          builder.op(
              Op.FROM_BOOL,
              builder.compare(Condition.GE, fraction, builder.constant(number.kind(), half)));
      Value whole = builder.convert(Op.TO_INT, result, floor);
      return Sites.give(
          site, builder.op(Op.ADD, whole, result == Kind.I64 ? builder.op(Op.ZEXT, up) : up));
    };
  }

  /** For a conversion that machines have only for vectors. */
  private static Intrinsic inALane(LaneConversion how, Kind from, Kind to) {
    return (site, context) -> {
      VectorUnit unit = context.target().forms(Sites.compilation(site).machine()).vectors();
      if (!unit.holds(from) || !unit.holds(to) || !unit.has(Op.CONVERT_LANES, how, from, to)) {
        return false;
      }
      VectorBuilder vectors = new VectorBuilder(site.builder());
      Value converted = vectors.convert(how, to, vectors.broadcast(from, site.argument(0)));
      return Sites.give(site, vectors.extract(converted, 0));
    };
  }

  private static Intrinsic bitcast(Kind kind) {
    return (site, _) ->
        Sites.give(site, site.builder().convert(Op.BITCAST, kind, site.argument(0)));
  }

  private static Intrinsic collapsingNaN(Kind kind, long canonical) {
    return (site, _) -> {
      Builder builder = site.builder();
      Value number = site.argument(0);
      Value isNaN = builder.compare(Condition.NE, number, number);
      Value raw = builder.convert(Op.BITCAST, kind, number);
      return Sites.give(site, builder.op(Op.SELECT, isNaN, builder.constant(kind, canonical), raw));
    };
  }

  private static Intrinsic reverseTwoBytes(Op shift) {
    return (site, _) -> {
      Builder builder = site.builder();
      Value reversed = builder.op(Op.REVERSE_BYTES, site.argument(0));
      return Sites.give(site, builder.op(shift, reversed, Short.SIZE));
    };
  }

  /** Every {@code pow} of the JDK gives the plain product for this exponent. */
  private static boolean square(CallSite site) {
    Value base = site.argument(0);
    return site.argument(1) instanceof Constant exponent
        && exponent.bits() == Double.doubleToRawLongBits(2)
        && Sites.give(site, site.builder().op(Op.FMUL, base, base));
  }

  private static boolean rotateRight(CallSite site) {
    Builder builder = site.builder();
    Value distance = builder.op(Op.NEG, site.argument(1));
    return Sites.give(site, builder.op(Op.ROTATE_LEFT, site.argument(0), distance));
  }

  private static boolean compareUnsigned(CallSite site) {
    Builder builder = site.builder();
    Value left = site.argument(0);
    Value right = site.argument(1);
    Value differs = builder.op(Op.FROM_BOOL, builder.compare(Condition.NE, left, right));
    Value below = builder.compare(Condition.ULT, left, right);
    return Sites.give(site, builder.op(Op.SELECT, below, builder.i32(-1), differs));
  }

  private static Intrinsic division(Op op) {
    return (site, _) -> {
      Trap trap = Sites.speculation(site);
      if (trap == null || site.argument(1).is(0)) {
        return false;
      }
      Builder builder = site.builder();
      Value divisor = site.argument(1);
      Value isNotZero = builder.compare(Condition.NE, divisor, 0);
      Value checked = builder.guard(isNotZero, trap, site.state(), divisor, divisor.type());
      return Sites.give(site, builder.op(op, site.argument(0), checked));
    };
  }
}
