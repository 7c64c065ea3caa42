package dev.tenon.interpreter;

import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The arithmetic of vectors. Most rules say what the result's lane with some index is. */
final class VectorOps {
  private static final int PICKED_BYTES = 16;

  private interface LaneRule {
    Datum lane(Step step, int index);
  }

  private VectorOps() {}

  static void define(Rules rules) {
    rules.gives(Op.VECTOR_CONSTANT, step -> Datum.of(step.attribute(Lanes.class)));
    byLane(rules, Op.BROADCAST, (step, _) -> step.operand(0));
    byLane(rules, Op.LANEWISE, VectorOps::lanewise);
    byLane(rules, Op.SHIFT_LANES, VectorOps::lanewise);
    byLane(rules, Op.COMPARE_LANES, VectorOps::compare);
    byLane(rules, Op.BLEND, (step, i) -> step.operand(step.operand(0).sets(i) ? 1 : 2).lane(i));
    rules.gives(Op.EXTRACT, step -> step.operand(0).lane(index(step)));
    byLane(rules, Op.INSERT, (step, i) -> i == index(step) ? step.last() : step.operand(0).lane(i));
    rules.gives(Op.REDUCE, VectorOps::reduce);
    byLane(rules, Op.CONVERT_LANES, (step, i) -> LaneOps.convert(step, step.last().lane(i)));
    byLane(rules, Op.SUM_LANES, VectorOps::sum);
    rules.gives(Op.REINTERPRET, VectorOps::reinterpret);
    byLane(rules, Op.PART, (step, i) -> joined(step, index(step) * step.kind().lanes() + i));
    byLane(rules, Op.CONCAT, VectorOps::joined);
    byLane(rules, Op.SLICE, (step, i) -> joined(step, index(step) + i));
    byLane(
        rules,
        Op.PERMUTE,
        (step, i) -> joined(step, Math.floorMod(step.last().lane(i).bits(), step.kind().lanes())));
    byLane(rules, Op.PICK_BYTES, VectorOps::pick);
    rules.gives(Op.COMPRESS_LANES, VectorOps::compress);
    rules.gives(Op.EXPAND_LANES, VectorOps::expand);
    rules.gives(
        Op.MASK_TO_BITS,
        step -> step.result(setLanes(step.last()).stream().mapToLong(i -> 1L << i).sum()));
    byLane(rules, Op.MASK_FROM_BITS, (step, i) -> Datum.of(-((step.bits(0) >> i) & 1)));
  }

  private static void byLane(Rules rules, Op op, LaneRule rule) {
    rules.gives(op, step -> Datum.vector(step.kind(), i -> rule.lane(step, i)));
  }

  private static int index(Step step) {
    return step.attribute(Integer.class);
  }

  /** A lane of the operands, counted through one after the other. */
  private static Datum joined(Step step, int index) {
    int count = step.operand(0).kind().lanes();
    return step.operand(index / count).lane(index % count);
  }

  private static Datum lanewise(Step step, int index) {
    List<Datum> lanes =
        step.operands().stream()
            .map(operand -> operand.kind().isVector() ? operand.lane(index) : operand)
            .toList();
    return LaneOps.apply(step.attribute(Lanewise.class), step.kind(), lanes);
  }

  private static Datum compare(Step step, int index) {
    Datum x = step.operand(0).lane(index);
    Datum y = step.operand(1).lane(index);
    return Datum.of(ComparisonOps.holds(step.attribute(Condition.class), x, y) ? -1 : 0);
  }

  private static Datum reduce(Step step) {
    Datum vector = step.last();
    List<Datum> lanes = new ArrayList<>(vector.eachLane());
    for (int half = lanes.size() / 2; half > 0; half /= 2) {
      for (int i = 0; i < half; i++) {
        List<Datum> pair = List.of(lanes.get(i), lanes.get(half + i));
        lanes.set(i, LaneOps.apply(step.attribute(Lanewise.class), vector.kind(), pair));
      }
    }
    return lanes.getFirst();
  }

  private static Datum sum(Step step, int index) {
    Kind narrow = step.last().kind();
    int count = narrow.lanes() / step.kind().lanes();
    boolean unsigned = step.attribute(LaneConversion.class) == LaneConversion.ZERO_EXTEND;
    long kept = unsigned ? (1L << narrow.laneBits()) - 1 : -1;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += joined(step, index * count + i).bits() & kept;
    }
    return Datum.of(sum);
  }

  private static Datum reinterpret(Step step) {
    step.trace().arbitrary |= step.last().eachLane().stream().anyMatch(FloatOps::isOpenNaN);
    return Datum.of(step.last().asLanes().reinterpreted(step.kind()));
  }

  private static Datum pick(Step step, int index) {
    int picked = step.last().lane(index).asInt();
    Stop.unless(picked < Math.min(PICKED_BYTES, step.kind().lanes()), "an index is out of range");
    return picked < 0 ? Datum.of(0) : joined(step, index - index % PICKED_BYTES + picked);
  }

  private static Datum compress(Step step) {
    List<Integer> set = setLanes(step.last());
    return Datum.vector(step.kind(), i -> i < set.size() ? joined(step, set.get(i)) : Datum.of(0));
  }

  private static Datum expand(Step step) {
    List<Integer> set = setLanes(step.last());
    return Datum.vector(
        step.kind(), i -> set.contains(i) ? joined(step, set.indexOf(i)) : Datum.of(0));
  }

  private static List<Integer> setLanes(Datum mask) {
    return IntStream.range(0, mask.kind().lanes()).filter(mask::sets).boxed().toList();
  }
}
