package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;

/**
 * The one loop that looks for something in a range: over whole words, and then once at the odd
 * part. A range that is shorter than a word meets just one branch.
 */
final class Scan {
  /** Says what to look for. */
  interface Probe {
    /**
     * Builds a word that has bits in just those lanes of the word at this offset that are hits. No
     * lane may depend on another.
     */
    Value hits(Value at);
  }

  private final Words words;
  private final Builder builder;
  private final Value size;
  private final Probe probe;
  private final Join afterWords;

  /** Takes the offset of a word and its hits. */
  private final Block found;

  Scan(Words words, Value size, Probe probe) {
    this.words = words;
    this.builder = words.builder;
    this.size = size;
    this.probe = probe;
    afterWords = new Join(builder);
    found = builder.function().newBlock();
    found.addParameter(Type.I64);
    found.addParameter(Type.I64);
  }

  /**
   * Ends a path on which something else has looked at the whole words.
   *
   * @param hit the offset of the first hit, or negative
   */
  void arriveWith(Value hit) {
    builder.leaveIf(builder.compare(Condition.GE, hit, 0), 0.5, found, hit, builder.i64(1));
    afterWords.arrive(null);
  }

  /** The offset of the first byte with a hit, or else the size. */
  Value firstHit() {
    Value hits = run();
    builder.jump(found, wholeWords(), hits);
    builder.at(found);
    Value bit = builder.op(Op.ZEXT, builder.op(Op.TRAILING_ZEROS, found.parameter(1)));
    Value at = builder.op(Op.ADD, found.parameter(0), builder.op(Op.USHR, bit, 3));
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

  private Value wholeWords() {
    return builder.op(Op.AND, size, -Words.BYTES);
  }

  /** Leaves at the first whole word with a hit. Goes on with the hits of the odd part. */
  private Value run() {
    afterWords.arriveIf(builder.compare(Condition.LT, size, Words.BYTES), 0.5, null);
    Value end = wholeWords();
    Block loop = builder.function().newBlock();
    Value at = loop.addParameter(Type.I64);
    builder.jump(loop, builder.i64(0));
    builder.at(loop);
    Value hits = probe.hits(at);
    builder.leaveIf(builder.compare(Condition.NE, hits, 0), 0.15, found, at, hits);
    Value next = builder.op(Op.ADD, at, Words.BYTES);
    builder.leaveIf(builder.compare(Condition.LT, next, end), 0.65, loop, next);
    afterWords.arrive(null);
    afterWords.finish();
    // Two shifts, since one cannot drop all 64 bits.
    Value last = builder.op(Op.USHR, probe.hits(builder.op(Op.ADD, size, -Words.BYTES)), 1);
    return builder.op(Op.USHR, last, builder.op(Op.XOR, words.oddBits(size), Long.SIZE - 1));
  }
}
