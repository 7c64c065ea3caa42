package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a library method around one of the host's routines. It takes the operands in their order,
 * and checks each array and range as it comes. What fails a check is left to the method itself.
 *
 * <pre>call.range(BYTES, array, start, count).pass(count).run()</pre>
 */
final class RoutineCall {
  /** What is particular to one method. */
  interface Body {
    /** Gives the method's result, which is ignored if the method has none. */
    Value build(RoutineCall call);
  }

  final CallSite site;
  final Builder builder;
  final SlowPath slow;
  private final Routine routine;
  private final List<Value> operands = new ArrayList<>();

  RoutineCall(CallSite site, SlowPath slow, Routine routine) {
    this.site = site;
    this.builder = site.builder();
    this.slow = slow;
    this.routine = routine;
  }

  /** Builds the call and says true, if the host has the routine. */
  static boolean build(CallSite site, Context context, Routine routine, Body body) {
    if (!Sites.hasRoutine(site, context, routine)) {
      return false;
    }
    SlowPath slow = new SlowPath(site);
    Value result = body.build(new RoutineCall(site, slow, routine));
    slow.finish(site.resultType().kind() == Kind.VOID ? null : result);
    return true;
  }

  /** Where an element is in its array, as {@code Unsafe} counts. The index is not negative. */
  static Value offset(CallSite site, Elements elements, Value index) {
    Builder builder = site.builder();
    Value scaled = builder.op(Op.SHL, builder.op(Op.ZEXT, index), elements.scale);
    return builder.op(Op.ADD, scaled, Sites.compilation(site).arrayBase(elements.held));
  }

  /** One of the method's arguments. The receiver is the first. */
  Value argument(int index) {
    return site.argument(index);
  }

  /** An argument that must not be null. */
  Value present(int index) {
    return slow.present(argument(index));
  }

  /** A field of an object that is not null. */
  Value field(Value object, String holder, String name) {
    return Sites.read(site, object, Sites.field(site, holder, name));
  }

  /** How many elements an array has, which is not null. */
  Value count(Elements elements, Value array) {
    return builder.op(Op.SHR, Sites.length(site, array), elements == Elements.UTF16 ? 1 : 0);
  }

  /** The bytes of so many elements. */
  Value size(Elements elements, Value count) {
    return builder.op(Op.SHL, builder.op(Op.ZEXT, count), elements.scale);
  }

  /** Returns from the method at once if the condition holds. */
  RoutineCall returnIf(Value condition, double probability, @Nullable Value result) {
    site.returnsIf(condition, probability, result);
    return this;
  }

  RoutineCall require(Condition condition, Value left, long right) {
    return require(condition, left, builder.constant(left.kind(), right));
  }

  RoutineCall require(Condition condition, Value left, Value right) {
    slow.require(builder.compare(condition, left, right));
    return this;
  }

  /** Checks that an array has this range, and gives the array. */
  Value check(Elements elements, Value reference, Value start, Value count) {
    Value array = slow.present(reference);
    require(Condition.GE, builder.op(Op.OR, start, count), 0);
    require(Condition.ULE, builder.op(Op.ADD, start, count), count(elements, array));
    return array;
  }

  /** Checks a range, and passes the place of its start. */
  RoutineCall range(Elements elements, Value array, Value start, Value count) {
    return pass(check(elements, array, start, count), offset(site, elements, start));
  }

  /** The same for a range at the array's start. */
  RoutineCall prefix(Elements elements, Value array, Value count) {
    return range(elements, array, builder.i32(0), count);
  }

  /** Passes the start of an array that is known to be long enough, unless it is null. */
  RoutineCall whole(Elements elements, Value array) {
    return pass(slow.present(array), offset(site, elements, builder.i32(0)));
  }

  RoutineCall pass(Value... values) {
    for (Value value : values) {
      operands.add(value);
    }
    return this;
  }

  /** Passes the arguments from the first to the last as they are. */
  RoutineCall passArguments(int first, int last) {
    for (int i = first; i <= last; i++) {
      operands.add(argument(i));
    }
    return this;
  }

  /** Runs the routine. No check may follow one that writes. */
  Value run() {
    boolean own = routine.result() == Kind.REF;
    return run(own ? site.resultType() : Type.of(routine.result()));
  }

  /** Runs a routine of whose result more is known. */
  Value run(Type result) {
    return builder.emit(Op.ROUTINE, result, routine, null, operands.toArray(new Value[0]));
  }

  /** Runs the routine for its effect, and gives another value. */
  Value runAndGive(Value result) {
    run();
    return result;
  }
}
