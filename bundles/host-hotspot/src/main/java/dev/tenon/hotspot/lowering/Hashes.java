package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.Storage;
import dev.tenon.plugin.VectorUnit;
import java.util.Arrays;

/**
 * The hash h = 31 h + e of an array's elements, with one step for each word:
 *
 * <pre>h = 31^lanes h + the hash of the word's own lanes</pre>
 *
 * The odd part comes first, as a word that starts with zeros. Those add nothing.
 */
final class Hashes {
  private static final int FACTOR = 31;
  private static final int VECTORS_IN_STEP = 4;

  private final Words words;
  private final Builder builder;

  /** How many ints the widest vector has; zero without vectors. */
  private final int vectorLanes;

  Hashes(Words words, VectorUnit unit) {
    this.vectorLanes = unit.widest() / Integer.SIZE;
    this.words = words;
    this.builder = words.builder;
  }

  /**
   * The hash of signed numbers. Unlike strings they are often many, and are hashed in few places,
   * so whole steps of vectors go before the words.
   */
  Value hashNumbers(Lane lane, Value start, Value count, Value initial) {
    boolean signed = lane != Lane.INT; // The sign of an int makes no difference.
    int step = VECTORS_IN_STEP * vectorLanes;
    if (step == 0 || count.type().max() < step) {
      return hash(lane, signed, start, count, initial);
    }
    Value whole = words.size(lane, builder.op(Op.AND, count, -step));
    Join head = new Join(builder);
    head.arriveIf(builder.compare(Condition.EQ, whole, 0), 0.5, initial);
    head.arrive(ofVectors(lane, start, whole, initial));
    Value sum = head.finishWithValue();
    Value rest = builder.op(Op.ADD, start, whole);
    return hash(lane, signed, rest, builder.op(Op.AND, count, step - 1), sum);
  }

  /** Each lane sums its own elements, and is given its weight at the end. The last one's is 1. */
  private Value ofVectors(Lane lane, Value start, Value size, Value initial) {
    VectorBuilder vectors = new VectorBuilder(builder);
    Kind ints = Kind.I32X4.withLanes(vectorLanes);
    Block loop = builder.function().newBlock();
    Value at = loop.addParameter(Type.I64);
    Value before = loop.addParameter(Type.of(ints));
    Value seeded = vectors.insert(vectors.constant(ints, 0), vectorLanes - 1, initial);
    builder.jump(loop, builder.i64(0), seeded);
    builder.at(loop);
    Value own = vectors.constant(ints, 0);
    for (int i = 0; i < VECTORS_IN_STEP; i++) {
      Value elements = load(vectors, lane, start, at, i * vectorLanes * lane.bytes);
      Value widened = vectors.convert(LaneConversion.CAST, ints, elements);
      int weight = power((VECTORS_IN_STEP - 1 - i) * vectorLanes);
      own = vectors.lanewise(Lanewise.ADD, own, vectors.lanewise(Lanewise.MUL, widened, weight));
    }
    Value raised = vectors.lanewise(Lanewise.MUL, before, power(VECTORS_IN_STEP * vectorLanes));
    Value sums = vectors.lanewise(Lanewise.ADD, raised, own);
    Value next = builder.op(Op.ADD, at, (long) VECTORS_IN_STEP * vectorLanes * lane.bytes);
    builder.leaveIf(builder.compare(Condition.LT, next, size), 0.8, loop, next, sums);
    long[] weights = new long[vectorLanes];
    Arrays.setAll(weights, i -> power(vectorLanes - 1 - i));
    Value weighted =
        vectors.lanewise(Lanewise.MUL, sums, vectors.constant(Lanes.of(ints, weights)));
    return vectors.reduce(Lanewise.ADD, weighted);
  }

  private Value load(VectorBuilder vectors, Lane lane, Value start, Value at, int offset) {
    Kind kind = lane == Lane.BYTE ? Kind.I8X16 : lane == Lane.CHAR ? Kind.I16X8 : Kind.I32X4;
    Storage storage =
        lane == Lane.BYTE ? Storage.BYTE : lane == Lane.CHAR ? Storage.SHORT : Storage.INT;
    Access access = Access.plain(storage, offset, Access.ANY);
    return vectors.emit(Op.VECTOR_LOAD, kind.withLanes(vectorLanes), access, start, at);
  }

  Value hashText(Lane lane, Value start, Value count, Value initial) {
    return hash(lane, false, start, count, initial);
  }

  private Value hash(Lane lane, boolean signed, Value start, Value count, Value initial) {
    int lanes = Words.BYTES / lane.bytes;
    Value size = words.size(lane, count);
    Value odd = builder.op(Op.AND, size, Words.BYTES - 1);
    Value before = builder.op(Op.USHR, builder.i64(-1), words.oddBits(size));
    Value word = words.load(start, builder.op(Op.ADD, odd, -Words.BYTES));
    Value head = builder.op(Op.AND, word, builder.op(Op.XOR, before, -1));
    Value first = builder.op(Op.ADD, raised(initial, count, lanes), ofWord(lane, signed, head));

    Join result = new Join(builder);
    result.arriveIf(builder.compare(Condition.LT, size, Words.BYTES), 0.4, first);
    Block loop = builder.function().newBlock();
    Value at = loop.addParameter(Type.I64);
    Value sum = loop.addParameter(Type.I32);
    builder.jump(loop, odd, first);
    builder.at(loop);
    Value own = ofWord(lane, signed, words.load(start, at));
    Value hash = builder.op(Op.ADD, builder.op(Op.MUL, sum, power(lanes)), own);
    Value next = builder.op(Op.ADD, at, Words.BYTES);
    builder.leaveIf(builder.compare(Condition.LT, next, size), 0.65, loop, next, hash);
    result.arrive(hash);
    return result.finishWithValue();
  }

  /** The hash after as many zeros as the odd part has elements. */
  private Value raised(Value initial, Value count, int lanes) {
    Value hash = initial;
    for (int bit = 1; bit < lanes && !initial.is(0); bit *= 2) {
      Value isSet = builder.compare(Condition.NE, builder.op(Op.AND, count, bit), 0);
      hash = builder.op(Op.SELECT, isSet, builder.op(Op.MUL, hash, power(bit)), hash);
    }
    return hash;
  }

  /**
   * Joins neighbours into lanes of twice the width, which their hash fits, until two ints are left.
   * Flipping the sign makes a signed element unsigned and larger by a constant.
   */
  private Value ofWord(Lane lane, boolean signed, Value elements) {
    Value word = signed ? builder.op(Op.XOR, elements, lane.signs()) : elements;
    int joined = 1;
    for (Lane width = lane; width != Lane.INT; width = width == Lane.BYTE ? Lane.CHAR : Lane.INT) {
      Value earlier = builder.op(Op.AND, word, width.evenLanes());
      Value later = builder.op(Op.AND, builder.op(Op.USHR, word, width.bits), width.evenLanes());
      word = builder.op(Op.ADD, builder.op(Op.MUL, earlier, power(joined)), later);
      joined *= 2;
    }
    Value earlier = builder.op(Op.MUL, builder.op(Op.TRUNC, word), power(joined));
    Value later = builder.op(Op.TRUNC, builder.op(Op.USHR, word, Integer.SIZE));
    int excess = 0;
    for (int i = 0; signed && i < 2 * joined; i++) {
      excess = FACTOR * excess + (1 << (lane.bits - 1));
    }
    return builder.op(Op.ADD, builder.op(Op.ADD, earlier, later), -excess);
  }

  private static int power(int exponent) {
    int power = 1;
    for (int i = 0; i < exponent; i++) {
      power *= FACTOR;
    }
    return power;
  }
}
