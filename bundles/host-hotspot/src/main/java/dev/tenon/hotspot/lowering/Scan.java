package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;

/**
 * The one loop that looks for something in a range: over whole chunks, and then once at the odd
 * part. A range that is shorter than a chunk meets just one branch.
 */
final class Scan {
  /** Says what to look for. */
  interface Probe {
    /** Builds the hits of the chunk at this offset. No lane may depend on another. */
    Value hits(Value at);
  }

  private final Chunks chunks;
  private final Builder builder;
  private final Value size;
  private final Probe probe;
  private final Join afterChunks;

  /** Takes the offset of a chunk and its hits. */
  private final Block found;

  Scan(Builder builder, Chunks chunks, Value size, Probe probe) {
    this.chunks = chunks;
    this.builder = builder;
    this.size = size;
    this.probe = probe;
    afterChunks = new Join(builder);
    found = builder.function().newBlock();
    found.addParameter(Type.I64);
    found.addParameter(Type.I64);
  }

  /**
   * Ends a path on which something else has looked at the whole chunks.
   *
   * @param hit the offset of the first hit, or negative
   */
  void arriveWith(Value hit) {
    builder.leaveIf(builder.compare(Condition.GE, hit, 0), 0.5, found, hit, builder.i64(1));
    afterChunks.arrive(null);
  }

  /** The offset of the first byte with a hit, or else the size. */
  Value firstHit() {
    Value hits = run();
    builder.jump(found, wholeChunks(), hits);
    builder.at(found);
    Value at = builder.op(Op.ADD, found.parameter(0), chunks.first(found.parameter(1)));
    return builder.op(Op.MIN, at, size);
  }

  /** Whether nothing is a hit. */
  Value noHit() {
    Join answer = new Join(builder);
    answer.arrive(builder.compare(Condition.EQ, run(), 0));
    builder.at(found);
    answer.arrive(builder.bool(false));
    return answer.finishWithValue();
  }

  private Value wholeChunks() {
    return builder.op(Op.AND, size, -chunks.bytes());
  }

  /** Leaves at the first whole chunk with a hit. Goes on with the hits of the odd part. */
  private Value run() {
    afterChunks.arriveIf(builder.compare(Condition.LT, size, chunks.bytes()), 0.6, null);
    Value end = wholeChunks();
    Block loop = builder.function().newBlock();
    Value at = loop.addParameter(Type.I64);
    builder.jump(loop, builder.i64(0));
    builder.at(loop);
    Value hits = probe.hits(at);
    builder.leaveIf(builder.compare(Condition.NE, hits, 0), 0.15, found, at, hits);
    Value next = builder.op(Op.ADD, at, chunks.bytes());
    builder.leaveIf(builder.compare(Condition.LT, next, end), 0.65, loop, next);
    afterChunks.arrive(null);
    afterChunks.finish();
    return chunks.inOddPart(probe.hits(builder.op(Op.ADD, size, -chunks.bytes())), size);
  }
}
