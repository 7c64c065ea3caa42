package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The routines that write an array. Each covers its range in the widest steps that fit. The last
 * step ends with the range, so it may write some elements again, with the same values.
 */
final class Transfers {
  private static final int CHARS_IN_WORD = Words.BYTES / Character.BYTES;
  private static final int WORDS_IN_LONG_FILL = 4;

  private final Words words;
  private final Builder builder;

  Transfers(Words words) {
    this.words = words;
    this.builder = words.builder;
  }

  /** Gives no result. */
  @Nullable Value fill(Lane lane, Value start, Value count, Value element) {
    Value size = words.size(lane, count);
    Value pattern = words.repeat(lane, element);
    Join done = new Join(builder);
    coverIfFits(
        size,
        WORDS_IN_LONG_FILL * Words.BYTES,
        done,
        at -> {
          for (int i = 0; i < WORDS_IN_LONG_FILL; i++) {
            words.store(
                Storage.LONG, start, builder.op(Op.ADD, at, (long) i * Words.BYTES), pattern);
          }
        });
    coverIfFits(size, Words.BYTES, done, at -> words.store(Storage.LONG, start, at, pattern));
    if (lane != Lane.LONG) {
      Value single = builder.op(Op.TRUNC, element);
      each(builder.i64(0), size, lane.bytes, at -> words.store(lane.storage, start, at, single));
    }
    done.arrive(null);
    return done.finish();
  }

  /** Gives no result. */
  @Nullable Value inflate(Value from, Value to, Value count) {
    Value end = builder.op(Op.ZEXT, count);
    Join done = new Join(builder);
    coverIfFits(
        end,
        CHARS_IN_WORD,
        done,
        index -> words.store(Storage.LONG, to, twice(index), words.loadInflated(from, index)));
    each(
        builder.i64(0),
        end,
        1,
        index ->
            words.store(
                Storage.CHAR, to, twice(index), words.load(Lane.BYTE.storage, from, index)));
    done.arrive(null);
    return done.finish();
  }

  /** A word with a char that is too large is done again one by one, to stop exactly there. */
  Value compress(Value from, Value to, Value count, Value greatest) {
    Value end = builder.op(Op.ZEXT, count);
    Value forbidden = builder.op(Op.XOR, words.repeat(Lane.CHAR, greatest), -1);
    Block singly = builder.function().newBlock();
    Value resumed = singly.addParameter(Type.I64);
    builder.leaveIf(builder.compare(Condition.LT, end, CHARS_IN_WORD), 0.2, singly, builder.i64(0));
    cover(
        end,
        CHARS_IN_WORD,
        index -> {
          Value chars = words.load(from, twice(index));
          Value excess = builder.op(Op.AND, chars, forbidden);
          builder.leaveIf(builder.compare(Condition.NE, excess, 0), 0.01, singly, index);
          words.store(Storage.INT, to, index, words.compressed(chars));
        });
    Join copied = new Join(builder);
    copied.arrive(count);
    builder.at(singly);
    each(
        resumed,
        end,
        1,
        index -> {
          Value single = words.load(Storage.CHAR, from, twice(index));
          Value stops = builder.compare(Condition.GT, single, greatest);
          copied.arriveIf(stops, 0.05, builder.op(Op.TRUNC, index));
          words.store(Storage.BYTE, to, index, single);
        });
    copied.arrive(count);
    return copied.finishWithValue();
  }

  /** Covers a range that has room for a step, and is then done. Goes on with any other. */
  private void coverIfFits(Value end, int step, Join done, Consumer<Value> body) {
    if (end.type().max() >= step) {
      Block shorter = builder.function().newBlock();
      builder.leaveIf(builder.compare(Condition.LT, end, step), 0.3, shorter);
      cover(end, step, body);
      done.arrive(null);
      builder.at(shorter);
    }
  }

  private void cover(Value end, int step, Consumer<Value> body) {
    Value last = builder.op(Op.ADD, end, -step);
    each(builder.i64(0), last, step, body);
    body.accept(last);
  }

  /** for (i = first; i &lt; end; i += step) body(i) */
  private void each(Value first, Value end, int step, Consumer<Value> body) {
    Join done = new Join(builder);
    done.arriveIf(builder.compare(Condition.GE, first, end), 0.1, null);
    Block loop = builder.function().newBlock();
    Value index = loop.addParameter(Type.I64);
    builder.jump(loop, first);
    builder.at(loop);
    body.accept(index);
    Value next = builder.op(Op.ADD, index, step);
    builder.leaveIf(builder.compare(Condition.LT, next, end), 0.7, loop, next);
    done.arrive(null);
    done.finish();
  }

  private Value twice(Value index) {
    return builder.op(Op.SHL, index, 1);
  }
}
