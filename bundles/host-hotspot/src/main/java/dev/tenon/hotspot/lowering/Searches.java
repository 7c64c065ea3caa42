package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.vm.RoutineStubs;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;

/** The routines that compare and search, each as the probe of a {@link Scan}. */
final class Searches {
  /** From this size on, the VM's stub for mismatches is worth its call. */
  private static final int STUB_BYTES = 64;

  private final Memory memory;
  private final Words words;
  private final Builder builder;
  private final boolean hasStub;

  Searches(Memory memory, Words words, boolean hasStub) {
    this.memory = memory;
    this.words = words;
    this.builder = words.builder;
    this.hasStub = hasStub;
  }

  Value equal(Value left, Value right, Value size) {
    return differences(left, right, size).noHit();
  }

  Value mismatch(Value left, Value right, Value size) {
    return differences(left, right, size).firstHit();
  }

  /** The left elements are as wide as the right ones, or are bytes beside chars. */
  Value compare(Lane leftLane, Value left, Lane lane, Value right, Value count, Value tie) {
    Value size = words.size(lane, count);
    Scan.Probe mixed =
        at -> {
          Value inflated = words.loadInflated(left, builder.op(Op.SHR, at, 1));
          return builder.op(Op.XOR, inflated, words.load(right, at));
        };
    Scan scan = leftLane == lane ? differences(left, right, size) : new Scan(words, size, mixed);
    Value hit = scan.firstHit();
    Join order = new Join(builder);
    order.arriveIf(builder.compare(Condition.EQ, hit, size), 0.2, tie);
    Value index = builder.op(Op.USHR, hit, lane.scale);
    order.arrive(builder.op(Op.SUB, element(leftLane, left, index), element(lane, right, index)));
    return order.finishWithValue();
  }

  private Scan differences(Value left, Value right, Value size) {
    Scan.Probe probe = at -> builder.op(Op.XOR, words.load(left, at), words.load(right, at));
    Scan scan = new Scan(words, size, probe);
    if (hasStub && size.type().max() >= STUB_BYTES) {
      // The stub takes an int, and may leave out the odd part.
      Value excess = builder.op(Op.ADD, size, -STUB_BYTES);
      Value unfit = builder.compare(Condition.UGT, excess, Integer.MAX_VALUE - STUB_BYTES);
      Block inLine = builder.function().newBlock();
      builder.leaveIf(unfit, 0.98, inLine);
      String stub = Objects.requireNonNull(RoutineStubs.field(Routine.MISMATCH_MEMORY));
      Value hit = memory.callStub(stub, Type.I32, left, right, size, builder.i64(0));
      scan.arriveWith(builder.op(Op.SEXT, hit));
      builder.at(inLine);
    }
    return scan;
  }

  Value find(Lane lane, Value start, Value count, Value wanted) {
    Value pattern = words.repeat(lane, wanted);
    Scan.Probe probe = at -> words.zeroLanes(lane, unlike(pattern, start, at));
    return words.index(lane, new Scan(words, words.size(lane, count), probe).firstHit());
  }

  Value countPositives(Value start, Value count) {
    Scan.Probe probe = at -> builder.op(Op.AND, words.load(start, at), Lane.BYTE.signs());
    return words.index(Lane.BYTE, new Scan(words, words.size(Lane.BYTE, count), probe).firstHit());
  }

  /** Scans for the places where both ends of the part match, and there compares the rest. */
  Value search(Lane lane, Value text, Value count, Lane partLane, Value part, Value partCount) {
    Join result = new Join(builder);
    Value absent = builder.i32(-1);
    result.arriveIf(builder.compare(Condition.LT, count, partCount), 0.05, absent);
    Value last = builder.op(Op.ADD, builder.op(Op.ZEXT, partCount), -1);
    Value reach = builder.op(Op.SHL, last, lane.scale);
    Value starts = builder.op(Op.SUB, words.size(lane, count), reach);
    Value firsts = words.repeat(lane, element(partLane, part, builder.i64(0)));
    Value lasts = words.repeat(lane, element(partLane, part, last));

    Block onward = builder.function().newBlock();
    Value from = onward.addParameter(Type.I64);
    builder.jump(onward, builder.i64(0));
    builder.at(onward);
    Value head = builder.op(Op.ADD, text, from);
    Value tail = builder.op(Op.ADD, head, reach);
    Scan.Probe probe =
        at ->
            words.zeroLanes(
                lane, builder.op(Op.OR, unlike(firsts, head, at), unlike(lasts, tail, at)));
    Value hit = new Scan(words, builder.op(Op.SUB, starts, from), probe).firstHit();
    Value start = builder.op(Op.ADD, from, builder.op(Op.AND, hit, -lane.bytes));
    result.arriveIf(builder.compare(Condition.EQ, start, starts), 0.4, absent);
    Value candidate = builder.op(Op.ADD, text, start);
    Value position = words.index(lane, start);
    Value nextStart = builder.op(Op.ADD, start, lane.bytes);

    Block between = builder.function().newBlock();
    Value index = between.addParameter(Type.I64);
    builder.jump(between, builder.i64(1));
    builder.at(between);
    result.arriveIf(builder.compare(Condition.GE, index, last), 0.3, position);
    Value differs =
        builder.compare(
            Condition.NE, element(lane, candidate, index), element(partLane, part, index));
    builder.leaveIf(differs, 0.1, onward, nextStart);
    builder.jump(between, builder.op(Op.ADD, index, 1));
    return result.finishWithValue();
  }

  private Value unlike(Value pattern, Value address, Value at) {
    return builder.op(Op.XOR, words.load(address, at), pattern);
  }

  private Value element(Lane lane, Value start, Value index) {
    return words.load(lane.storage, start, builder.op(Op.SHL, index, lane.scale));
  }
}
