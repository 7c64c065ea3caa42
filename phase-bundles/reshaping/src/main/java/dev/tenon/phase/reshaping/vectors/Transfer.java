package dev.tenon.phase.reshaping.vectors;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A load, store, gather or scatter that the machine lacks, as narrower ones or as an access for
 * each lane, the lowest first. A lane that a mask does not set is never touched: it may lie on a
 * page that is not there, or be another thread's to write.
 */
final class Transfer {
  /** How often a mask is guessed to set all lanes, as it does in all rounds of a loop but one. */
  private static final double FULL = 0.7;

  private final Fitter fitter;
  private final Builder builder;
  private final Op op;
  private final Kind result;
  private final Access access;
  private final Value[] operands;
  private final boolean stores;
  private final boolean masked;
  private final Kind kind;

  Transfer(Fitter fitter, Op op, Kind result, Access access, Value[] operands) {
    this.fitter = fitter;
    this.builder = fitter.scalars();
    this.op = op;
    this.result = result;
    this.access = access;
    this.operands = operands;
    this.stores = result == Kind.VOID;
    this.masked = operands.length == op.operandLetters().length();
    this.kind = stores ? operands[2].kind() : result;
  }

  /** Gives what was loaded, and any value for a store. */
  Value build() {
    Kind index = operands[1].kind();
    boolean held = fitter.holds(kind) && (!index.isVector() || fitter.holds(index));
    if (!held && kind.lanes() > 1) {
      fitter.note(Fitter.Means.SPLIT);
      return byHalves();
    }
    fitter.note(Fitter.Means.SCALARS);
    if (!masked) {
      return byLanes(null);
    }
    Value bits = fitter.maskToBits(operands[operands.length - 1]);
    fitter.note(Fitter.Means.SCALARS);
    Value full = builder.compare(Condition.EQ, bits, -1L >>> -kind.lanes());
    if (index.isVector() || kind.lanes() == 1 || full instanceof Constant) {
      return byLanes(bits);
    }
    Block partly = builder.function().newBlock();
    Block wholly = builder.function().newBlock();
    builder.branch(full, new Edge(wholly, FULL), new Edge(partly, 1 - FULL));
    Join join = new Join(builder);
    builder.at(wholly);
    Value whole = fitter.emit(op, result, access, Arrays.copyOf(operands, operands.length - 1));
    join.arrive(stores ? null : whole);
    builder.at(partly);
    Value lanes = byLanes(bits);
    join.arrive(stores ? null : lanes);
    return Objects.requireNonNullElse(join.finish(), bits);
  }

  private Value byHalves() {
    Kind half = stores ? Kind.VOID : Pieces.half(kind);
    Value low = fitter.emit(op, half, access, fitter.halves(operands, 0));
    Value[] upper = fitter.halves(operands, 1);
    if (!operands[1].kind().isVector()) {
      upper[1] = placeOf(kind.lanes() / 2);
    }
    Value high = fitter.emit(op, half, access, upper);
    return stores ? high : fitter.concat(low, high);
  }

  /** The index in bytes of a lane. */
  private Value placeOf(int lane) {
    int size = kind.lane().bytes();
    if (!operands[1].kind().isVector()) {
      return builder.op(Op.ADD, operands[1], (long) lane * size);
    }
    Value index = builder.op(Op.SEXT, fitter.extract(operands[1], lane));
    return builder.op(Op.SHL, index, Integer.numberOfTrailingZeros(size));
  }

  /** Takes the bits of the mask, if there is one. */
  private Value byLanes(@Nullable Value bits) {
    if (stores) {
      for (int lane = 0; lane < kind.lanes(); lane++) {
        move(lane, bits);
      }
      return builder.bool(true);
    }
    return load(kind, 0, bits);
  }

  /** Each lane is put in its place at once, so that few are alive together. */
  private Value load(Kind piece, int first, @Nullable Value bits) {
    if (piece.bits() > Pieces.BLOCK_BITS) {
      Kind half = Pieces.half(piece);
      Value low = load(half, first, bits);
      return fitter.concat(low, load(half, first + half.lanes(), bits));
    }
    Value vector = fitter.broadcast(piece, move(first, bits));
    for (int lane = 1; lane < piece.lanes(); lane++) {
      vector = fitter.insert(vector, lane, move(first + lane, bits));
    }
    return vector;
  }

  /** Loads or stores one lane, if the mask sets it. */
  private Value move(int lane, @Nullable Value bits) {
    Value zero = builder.constant(kind.scalar(), 0);
    if (bits == null) {
      return move(lane);
    }
    Value clear = builder.compare(Condition.EQ, builder.op(Op.AND, bits, 1L << lane), 0);
    if (clear.is(1)) {
      return zero;
    }
    Join join = new Join(builder);
    join.arriveIf(clear, 0.5, zero);
    Value moved = move(lane);
    join.arrive(stores ? zero : moved);
    return join.finishWithValue();
  }

  private Value move(int lane) {
    Access single = Access.plain(kind.lane(), access.offset(), access.alias());
    Value place = placeOf(lane);
    return stores
        ? builder.opWith(Op.STORE, single, operands[0], place, fitter.extract(operands[2], lane))
        : builder.opWith(Op.LOAD, single, operands[0], place);
  }
}
