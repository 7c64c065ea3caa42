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
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The routines that write an array. Each covers its range in the widest steps that fit. The last
 * step ends with the range, so it may write some elements again, with the same values.
 */
final class Transfers {
  private static final int CHARS_IN_WORD = Words.BYTES / Character.BYTES;
  private static final int CHARS_IN_VECTOR = VectorChunks.BYTES / Character.BYTES;
  private static final int STORES_IN_LONG_FILL = 4;

  private final Words words;
  private final @Nullable VectorChunks vectors;
  private final Builder builder;

  Transfers(Words words, @Nullable VectorChunks vectors) {
    this.vectors = vectors;
    this.words = words;
    this.builder = words.builder;
  }

  /** Gives no result. */
  @Nullable Value fill(Lane lane, Value start, Value count, Value element) {
    Value size = words.size(lane, count);
    Value pattern = words.repeat(lane, element);
    Join done = new Join(builder);
    int step = STORES_IN_LONG_FILL * Words.BYTES;
    if (vectors == null) {
      Consumer<Value> store = at -> words.store(Storage.LONG, start, at, pattern);
      coverIfFits(size, step, done, unrolled(STORES_IN_LONG_FILL, Words.BYTES, store));
    } else {
      fillIfLong(vectors, start, size, pattern, done);
    }
    coverIfFits(size, Words.BYTES, done, at -> words.store(Storage.LONG, start, at, pattern));
    if (lane != Lane.LONG) {
      Value single = builder.op(Op.TRUNC, element);
      each(builder.i64(0), size, lane.bytes, at -> words.store(lane.storage, start, at, single));
    }
    done.arrive(null);
    return done.finish();
  }

  /** All but the first store and the last step are aligned, and so stay within a cache line. */
  private void fillIfLong(VectorChunks wide, Value start, Value size, Value pattern, Join done) {
    int width = wide.widestBytes;
    int step = 2 * width;
    ifFits(
        size,
        step,
        done,
        last -> {
          Value repeated = wide.widest(pattern);
          Consumer<Value> pair = unrolled(2, width, at -> wide.store(start, at, repeated));
          wide.store(start, builder.i64(0), repeated);
          each(builder.op(Op.AND, builder.op(Op.NEG, start), width - 1), last, step, pair);
          pair.accept(last);
        });
  }

  /** Gives no result. */
  @Nullable Value inflate(Value from, Value to, Value count) {
    Value end = builder.op(Op.ZEXT, count);
    Join done = new Join(builder);
    VectorChunks wide = vectors;
    if (wide == null) {
      coverIfFits(
          end,
          CHARS_IN_WORD,
          done,
          index -> words.store(Storage.LONG, to, twice(index), words.loadInflated(from, index)));
    } else {
      IntFunction<Consumer<Value>> step =
          chars -> index -> wide.store(to, twice(index), wide.loadInflated(from, index, chars));
      coverIfFits(end, CHARS_IN_VECTOR, done, step.apply(CHARS_IN_VECTOR));
      coverEndsIfFit(end, CHARS_IN_WORD, done, step.apply(CHARS_IN_WORD));
    }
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

  /** A step with a char that is too large is done again one by one, to stop exactly there. */
  Value compress(Value from, Value to, Value count, Value greatest) {
    Value end = builder.op(Op.ZEXT, count);
    Value excess = builder.op(Op.XOR, greatest, -1);
    Block singly = builder.function().newBlock();
    Value resumed = singly.addParameter(Type.I64);
    Join whole = new Join(builder);
    VectorChunks wide = vectors;
    if (wide != null) {
      Value forbidden = wide.repeat(Lane.CHAR, excess);
      coverIfFits(
          end,
          CHARS_IN_VECTOR,
          whole,
          index -> {
            Value chars = wide.load(from, twice(index));
            builder.leaveIf(wide.overlap(chars, forbidden), 0.01, singly, index);
            wide.store(to, index, wide.compressed(chars));
          });
    }
    Value forbidden = words.repeat(Lane.CHAR, excess);
    Consumer<Value> word =
        index -> {
          Value chars = words.load(from, twice(index));
          Value stray = builder.op(Op.AND, chars, forbidden);
          builder.leaveIf(builder.compare(Condition.NE, stray, 0), 0.01, singly, index);
          words.store(Storage.INT, to, index, words.compressed(chars));
        };
    if (wide == null) {
      coverIfFits(end, CHARS_IN_WORD, whole, word);
    } else {
      coverEndsIfFit(end, CHARS_IN_WORD, whole, word);
    }
    builder.jump(singly, builder.i64(0));
    Join copied = new Join(builder);
    whole.finish();
    if (builder.isReachable()) {
      copied.arrive(count);
    }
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
    ifFits(
        end,
        step,
        done,
        last -> {
          each(builder.i64(0), last, step, body);
          body.accept(last);
        });
  }

  /** The same for a range that is no longer than two steps. */
  private void coverEndsIfFit(Value end, int step, Join done, Consumer<Value> body) {
    ifFits(
        end,
        step,
        done,
        last -> {
          body.accept(builder.i64(0));
          body.accept(last);
        });
  }

  /** Tells the cover where the last step starts. */
  private void ifFits(Value end, int step, Join done, Consumer<Value> cover) {
    if (end.type().max() >= step) {
      Block shorter = builder.function().newBlock();
      builder.leaveIf(builder.compare(Condition.LT, end, step), 0.3, shorter);
      cover.accept(builder.op(Op.ADD, end, -step));
      done.arrive(null);
      builder.at(shorter);
    }
  }

  /** One step that is so many of a narrower one. */
  private Consumer<Value> unrolled(int times, int step, Consumer<Value> body) {
    return at -> {
      for (int i = 0; i < times; i++) {
        body.accept(builder.op(Op.ADD, at, (long) i * step));
      }
    };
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
