package dev.tenon.phase.intrinsics;

import static dev.tenon.phase.intrinsics.Elements.BOOLEANS;
import static dev.tenon.phase.intrinsics.Elements.BYTES;
import static dev.tenon.phase.intrinsics.Elements.CHARS;
import static dev.tenon.phase.intrinsics.Elements.DOUBLES;
import static dev.tenon.phase.intrinsics.Elements.FLOATS;
import static dev.tenon.phase.intrinsics.Elements.INTS;
import static dev.tenon.phase.intrinsics.Elements.LONGS;
import static dev.tenon.phase.intrinsics.Elements.SHORTS;
import static dev.tenon.phase.intrinsics.Elements.UTF16;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Context;
import java.util.List;

/** Comparing, hashing, filling and sorting arrays of primitives. */
final class BulkIntrinsics {
  private static final String ARRAYS = "java.util.Arrays";
  private static final String SUPPORT = "jdk.internal.util.ArraysSupport";
  private static final String QUICKSORT = "java.util.DualPivotQuicksort";

  /** The types that {@code newarray} takes, in the order of their codes. */
  private static final List<Elements> BY_CODE =
      List.of(BOOLEANS, CHARS, FLOATS, DOUBLES, BYTES, SHORTS, INTS, LONGS);

  private static final int FIRST_CODE = 4;

  private BulkIntrinsics() {}

  static void addTo(Table table) {
    // Floats are left out: equal ones, being NaNs, may differ in their bits.
    for (Elements type : List.of(BOOLEANS, BYTES, CHARS, SHORTS, INTS, LONGS)) {
      table.add(
          ARRAYS, "equals", type.in("([T[T)Z"), Routine.MISMATCH, call -> equalOrNull(call, type));
      table.add(
          SUPPORT,
          "mismatch",
          type.in("([T[TI)I"),
          Routine.MISMATCH,
          call -> mismatchOfPrefixes(call, type));
      table.add(
          SUPPORT,
          "mismatch",
          type.in("([TI[TII)I"),
          Routine.MISMATCH,
          call -> mismatchOfRanges(call, type));
    }
    table.add(
        SUPPORT,
        "vectorizedMismatch",
        "(Ljava/lang/Object;JLjava/lang/Object;JII)I",
        Routine.MISMATCH_MEMORY,
        call -> call.require(Condition.GT, call.argument(4), 0).passArguments(0, 5).run());

    addHash(table, "hashCodeOfUnsigned", BYTES, Routine.HASH_BYTES);
    addHash(table, "hashCodeOfUTF16", UTF16, Routine.HASH_CHARS);
    addHash(table, "hashCode", BYTES, Routine.HASH_SIGNED_BYTES);
    addHash(table, "hashCode", CHARS, Routine.HASH_CHARS);
    addHash(table, "hashCode", SHORTS, Routine.HASH_SHORTS);
    addHash(table, "hashCode", INTS, Routine.HASH_INTS);
    table.add(
        SUPPORT, "vectorizedHashCode", "(Ljava/lang/Object;IIII)I", BulkIntrinsics::hashByCode);

    List<Routine> fills =
        List.of(Routine.FILL_BYTES, Routine.FILL_CHARS, Routine.FILL_INTS, Routine.FILL_LONGS);
    for (Elements type : BY_CODE) {
      Routine fill = fills.get(type.scale);
      table.add(ARRAYS, "fill", type.in("([TT)V"), fill, call -> fillAll(call, type));
      table.add(ARRAYS, "fill", type.in("([TIIT)V"), fill, call -> fillRange(call, type));
    }

    table.add(
        QUICKSORT,
        "sort",
        "(Ljava/lang/Class;Ljava/lang/Object;JIILjava/util/DualPivotQuicksort$SortOperation;)V",
        sorting(Routine.SORT, Routine.SORT_WIDE, RoutineCall::run));
    table.add(
        QUICKSORT,
        "partition",
        "(Ljava/lang/Class;Ljava/lang/Object;JIIIILjava/util/DualPivotQuicksort$PartitionOperation;)[I",
        sorting(Routine.PARTITION, Routine.PARTITION_WIDE, BulkIntrinsics::partition));
  }

  private static Value equalOrNull(RoutineCall call, Elements elements) {
    Builder builder = call.builder;
    Value left = call.argument(0);
    Value right = call.argument(1);
    call.returnIf(builder.compare(Condition.EQ, left, right), 0.05, builder.i32(1))
        .returnIf(builder.compare(Condition.EQ, left, 0), 0.01, builder.i32(0))
        .returnIf(builder.compare(Condition.EQ, right, 0), 0.01, builder.i32(0));
    Value size =
        passAlike(
            call,
            elements,
            builder.refine(left, Type.NON_NULL),
            builder.refine(right, Type.NON_NULL));
    // Arrays are often long, and a host takes a mismatch for the case that they are.
    return builder.compare(Condition.EQ, call.run(), size);
  }

  /** Returns false unless two arrays, which are not null, have one size. Passes and gives that. */
  static Value passAlike(RoutineCall call, Elements elements, Value left, Value right) {
    Value count = call.count(elements, left);
    Value other = call.count(elements, right);
    call.returnIf(call.builder.compare(Condition.NE, count, other), 0.4, call.builder.i32(0));
    Value size = call.size(elements, other instanceof Constant ? other : count);
    call.whole(elements, left).whole(elements, right).pass(size);
    return size;
  }

  private static Value mismatchOfPrefixes(RoutineCall call, Elements elements) {
    Value count = call.argument(2);
    call.prefix(elements, call.argument(0), count).prefix(elements, call.argument(1), count);
    return mismatch(call, elements, count);
  }

  private static Value mismatchOfRanges(RoutineCall call, Elements elements) {
    Value count = call.argument(4);
    call.range(elements, call.argument(0), call.argument(1), count)
        .range(elements, call.argument(2), call.argument(3), count);
    return mismatch(call, elements, count);
  }

  private static Value mismatch(RoutineCall call, Elements elements, Value count) {
    Builder builder = call.builder;
    Value size = call.size(elements, count);
    Value common = call.pass(size).run();
    call.returnIf(builder.compare(Condition.EQ, common, size), 0.3, builder.i32(-1));
    return builder.refine(
        builder.op(Op.TRUNC, builder.op(Op.USHR, common, elements.scale)), Type.INDEX);
  }

  private static void addHash(Table table, String name, Elements elements, Routine routine) {
    table.add(SUPPORT, name, elements.in("([TIII)I"), routine, call -> hash(call, elements));
  }

  /** (array, start, count, initial value) */
  private static Value hash(RoutineCall call, Elements elements) {
    return call.range(elements, call.argument(0), call.argument(1), call.argument(2))
        .passArguments(2, 3)
        .run();
  }

  /** The last argument is a type's code. That of booleans stands for unsigned bytes. */
  private static boolean hashByCode(CallSite site, Context context) {
    JavaClass array = site.argument(0).type().bound();
    JavaClass component = array == null ? null : array.component();
    Storage held = component == null ? null : component.storage();
    Value code = site.argument(4);
    if (held == Storage.BYTE && code.is(code(BOOLEANS))) {
      return hash(site, context, Routine.HASH_BYTES, BYTES);
    } else if (held == Storage.BYTE && code.is(code(BYTES))) {
      return hash(site, context, Routine.HASH_SIGNED_BYTES, BYTES);
    } else if ((held == Storage.BYTE || held == Storage.CHAR) && code.is(code(CHARS))) {
      return hash(site, context, Routine.HASH_CHARS, held == Storage.BYTE ? UTF16 : CHARS);
    } else if (held == Storage.SHORT && code.is(code(SHORTS))) {
      return hash(site, context, Routine.HASH_SHORTS, SHORTS);
    }
    return held == Storage.INT
        && code.is(code(INTS))
        && hash(site, context, Routine.HASH_INTS, INTS);
  }

  private static boolean hash(CallSite site, Context context, Routine routine, Elements elements) {
    return RoutineCall.build(site, context, routine, call -> hash(call, elements));
  }

  private static int code(Elements elements) {
    return FIRST_CODE + BY_CODE.indexOf(elements);
  }

  private static Value fillAll(RoutineCall call, Elements elements) {
    Value array = call.present(0);
    return call.whole(elements, array)
        .pass(call.count(elements, array), bits(call.builder, elements, call.argument(1)))
        .run();
  }

  private static Value fillRange(RoutineCall call, Elements elements) {
    Value count = call.builder.op(Op.SUB, call.argument(2), call.argument(1));
    return call.range(elements, call.argument(0), call.argument(1), count)
        .pass(count, bits(call.builder, elements, call.argument(3)))
        .run();
  }

  /** A long whose low bits are what an array keeps for the value. */
  private static Value bits(Builder builder, Elements elements, Value value) {
    return switch (elements) {
      case LONGS -> value;
      case DOUBLES -> builder.convert(Op.BITCAST, Kind.I64, value);
      case FLOATS -> builder.op(Op.ZEXT, builder.convert(Op.BITCAST, Kind.I32, value));
      case BOOLEANS -> builder.op(Op.ZEXT, builder.op(Op.AND, value, 1));
      default -> builder.op(Op.ZEXT, value);
    };
  }

  /**
   * For the methods that start with (class of the elements, array, its base offset, from, to).
   * Their only callers are the sorts, which have checked the range.
   */
  private static Intrinsic sorting(Routine narrow, Routine wide, RoutineCall.Body rest) {
    return (site, context) -> {
      JavaClass type = Sites.constantClass(site, 0);
      for (Elements elements : List.of(INTS, FLOATS, LONGS, DOUBLES)) {
        if (type != null && type.storage() == elements.held) {
          RoutineCall.Body body =
              call ->
                  rest.build(
                      call.whole(elements, call.argument(1))
                          .pass(call.builder.i32(code(elements)))
                          .passArguments(3, 4));
          return RoutineCall.build(
              site, context, elements.scale == INTS.scale ? narrow : wide, body);
        }
      }
      return false;
    };
  }

  private static Value partition(RoutineCall call) {
    JavaClass type = Sites.compilation(call.site).wellKnown("int").array();
    Value bounds = ArrayIntrinsics.allocate(call.site, type, call.builder.i32(2));
    return call.whole(INTS, bounds).passArguments(5, 6).runAndGive(bounds);
  }
}
