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
  /** From so many chunks on, the VM's stub for mismatches is worth its call. */
  private static final int STUB_CHUNKS = 12;

  private final Memory memory;
  private final Words words;
  private final Chunks chunks;
  private final Builder builder;
  private final boolean hasStub;

  Searches(Memory memory, Words words, Chunks chunks, boolean hasStub) {
    this.chunks = chunks;
    this.memory = memory;
    this.words = words;
    this.builder = words.builder;
    this.hasStub = hasStub;
  }

  Value equal(Value left, Value right, Value size) {
    return differences(left, right, size, false).noHit();
  }

  Value mismatch(Value left, Value right, Value size) {
    return differences(left, right, size, true).firstHit();
  }

  /** The left elements are as wide as the right ones, or are bytes beside chars. */
  Value compare(Lane leftLane, Value left, Lane lane, Value right, Value count, Value tie) {
    Join order = new Join(builder);
    order.arriveIf(builder.compare(Condition.EQ, count, 0), 0.01, tie);
    // Most strings differ at once, and this answer comes much sooner than a scan's.
    Value zero = builder.i64(0);
    Value first = builder.op(Op.SUB, element(leftLane, left, zero), element(lane, right, zero));
    order.arriveIf(builder.compare(Condition.NE, first, 0), 0.5, first);
    Value size = words.size(lane, count);
    Scan.Probe mixed =
        at -> {
          Value inflated = chunks.loadInflated(left, builder.op(Op.SHR, at, 1));
          return chunks.unequal(inflated, chunks.load(right, at));
        };
    Scan scan = leftLane == lane ? differences(left, right, size, false) : scan(size, mixed);
    Value hit = scan.firstHit();
    order.arriveIf(builder.compare(Condition.EQ, hit, size), 0.2, tie);
    Value index = builder.op(Op.USHR, hit, lane.scale);
    order.arrive(builder.op(Op.SUB, element(leftLane, left, index), element(lane, right, index)));
    return order.finishWithValue();
  }

  /**
   * Vectors leave the stub little to gain, unless the ranges are often long. Most strings are not.
   */
  private Scan differences(Value left, Value right, Value size, boolean oftenLong) {
    Scan.Probe probe = at -> chunks.unequal(chunks.load(left, at), chunks.load(right, at));
    int least = STUB_CHUNKS * chunks.bytes();
    Scan scan = scan(size, probe);
    if (hasStub && (oftenLong || chunks == words) && size.type().max() >= least) {
      // The stub takes an int, and may leave out the odd part.
      Value excess = builder.op(Op.ADD, size, -least);
      Value unfit = builder.compare(Condition.UGT, excess, Integer.MAX_VALUE - least);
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
    Value pattern = chunks.repeat(lane, wanted);
    Scan.Probe probe = at -> chunks.equal(lane, chunks.load(start, at), pattern);
    return words.index(lane, scan(words.size(lane, count), probe).firstHit());
  }

  Value countPositives(Value start, Value count) {
    Scan.Probe probe = at -> chunks.negative(chunks.load(start, at));
    return words.index(Lane.BYTE, scan(words.size(Lane.BYTE, count), probe).firstHit());
  }

  /** Scans for the places where both ends of the part match, and there compares the rest. */
  Value search(Lane lane, Value text, Value count, Lane partLane, Value part, Value partCount) {
    Join result = new Join(builder);
    Value absent = builder.i32(-1);
    result.arriveIf(builder.compare(Condition.LT, count, partCount), 0.05, absent);
    Value last = builder.op(Op.ADD, builder.op(Op.ZEXT, partCount), -1);
    Value reach = builder.op(Op.SHL, last, lane.scale);
    Value starts = builder.op(Op.SUB, words.size(lane, count), reach);
    Value firsts = chunks.repeat(lane, element(partLane, part, builder.i64(0)));
    Value lasts = chunks.repeat(lane, element(partLane, part, last));

    Block onward = builder.function().newBlock();
    Value from = onward.addParameter(Type.I64);
    builder.jump(onward, builder.i64(0));
    builder.at(onward);
    Value head = builder.op(Op.ADD, text, from);
    Value tail = builder.op(Op.ADD, head, reach);
    Scan.Probe probe =
        at ->
            builder.op(
                Op.AND,
                chunks.equal(lane, chunks.load(head, at), firsts),
                chunks.equal(lane, chunks.load(tail, at), lasts));
    Value hit = scan(builder.op(Op.SUB, starts, from), probe).firstHit();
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

  private Scan scan(Value size, Scan.Probe probe) {
    return new Scan(builder, chunks, size, probe);
  }

  private Value element(Lane lane, Value start, Value index) {
    return words.load(lane.storage, start, builder.op(Op.SHL, index, lane.scale));
  }
}
