package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.Storage;
import java.util.List;
import java.util.Objects;

/**
 * Builds a kernel once, for as many iterations as it has lanes. Lane 0 is the iteration with the
 * least indexes, which in a loop that goes down is the last.
 *
 * <p>Constants and broadcasts are built where they are used, for {@code loop-fragments} to hoist.
 */
final class Step {
  private final Kernel kernel;
  private final Entry entry;
  private final Builder builder;
  private final VectorBuilder vectors;
  private final int lanes;
  private final Value lowest;
  private final int above;
  private final Fields fields;

  /** By a node's number. */
  private final Value[] values;

  /** For the iterations from the one in which the index that counts is so far above the lowest. */
  Step(Kernel kernel, Entry entry, Builder builder, int lanes, Value lowest, int above) {
    this.kernel = kernel;
    this.entry = entry;
    this.builder = builder;
    this.vectors = new VectorBuilder(builder);
    this.lanes = lanes;
    this.lowest = lowest;
    this.above = above;
    fields = new Fields(kernel, this, vectors, lanes);
    values = new Value[kernel.nodes().size()];
  }

  /** Updates the reductions' partial results, which lie in this array from an index on. */
  void build(Value[] partial, int from) {
    List<Reduction> reductions = kernel.reductions();
    for (int i = 0; i < reductions.size(); i++) {
      values[reductions.get(i).parameter.number] = partial[from + i];
    }
    for (Node node : kernel.nodes()) {
      if (node.source != null) {
        builder.locateLike(node.source);
      }
      if (node.role == Node.Role.STORE) {
        store(node);
      } else if (node.role == Node.Role.LOAD && !node.uniform) {
        values[node.number] = load(node);
      } else if (node.role == Node.Role.OP && !node.uniform) {
        values[node.number] = compute(node);
      }
    }
    builder.locateLike(kernel.counted().test());
    for (int i = 0; i < reductions.size(); i++) {
      partial[from + i] = values[reductions.get(i).result.number];
    }
  }

  private Value load(Node load) {
    if (load.elements().field() != null) {
      return fields.load(load);
    }
    Storage storage = load.elements().storage();
    return turned(
        load,
        vectors.emit(Op.VECTOR_ARRAY_GET, Kind.vector(storage, lanes), storage, placeOf(load)));
  }

  /** The lanes of an access that goes against the kernel's direction are the other way round. */
  private Value turned(Node access, Value vector) {
    return kernel.opposes(access)
        ? vectors.permute(
            vector, vectors.constant(Lanes.series(vector.kind().mask(), lanes - 1, -1)))
        : vector;
  }

  /** An element that the loop would not write is not written, since another thread may. */
  private void store(Node store) {
    if (store.elements().field() != null) {
      fields.store(store);
      return;
    }
    Value value = turned(store, operand(store, 0));
    Value[] place = placeOf(store);
    Value[] operands =
        store.operands[1].isTrue()
            ? new Value[] {place[0], place[1], value}
            : new Value[] {place[0], place[1], value, turned(store, operand(store, 1))};
    vectors.emit(Op.VECTOR_ARRAY_SET, Kind.VOID, store.elements().storage(), operands);
  }

  /** The array and the least index of an access. */
  Value[] placeOf(Node access) {
    int lane = kernel.opposes(access) ? lanes - 1 : 0;
    return new Value[] {entry.arrayOf(access), entry.indexOf(access, lowest, above + lane)};
  }

  private Value compute(Node node) {
    if (node.reduction != null && node.reduction.op() == Op.ADD) {
      return sum(node.reduction);
    }
    Node first = node.operands[0];
    return switch (node.op()) {
      case SEXT, ZEXT, TRUNC -> operand(node, 0);
      case SEXT8 -> extendWithin(node, Byte.SIZE);
      case SEXT16 -> extendWithin(node, Short.SIZE);
      case FROM_BOOL -> vectors.lanewise(Lanewise.AND, operand(node, 0), 1);
      case CMP -> compare(node);
      case SELECT -> select(node);
      case SHL, SHR, USHR, ROTATE_LEFT -> shift(node);
      case TO_FLOAT ->
          cast(node, lanesOf(first, Math.max(Integer.SIZE, Widths.signedBits(first.type))));
      case TO_INT, FCONVERT -> cast(node, whole(first));
      case BITCAST -> vectors.reinterpret(kindOf(node, node.width), whole(first));
      case BIT_COUNT, LEADING_ZEROS, TRAILING_ZEROS ->
          cast(node, vectors.lanewise(lanewise(node), whole(first)));
      case AND -> isIdleMask(node) ? operand(node, 0) : plain(node);
      default -> plain(node);
    };
  }

  /** A count that is not packed subtracts the mask itself. */
  private Value sum(Reduction sum) {
    Value partial = values[sum.parameter.number];
    Node term = sum.term();
    Value gain;
    if (sum.isPacked()) {
      gain = sum.packed(values[term.number], partial.kind(), vectors);
    } else if (sum.result.is(Op.ADD) && term.is(Op.FROM_BOOL)) {
      return vectors.lanewise(Lanewise.SUB, partial, lanesOf(term.operands[0], sum.result.width));
    } else {
      gain = operand(sum.result, 1);
    }
    return vectors.lanewise(lanewise(sum.result), partial, gain);
  }

  private Value select(Node node) {
    Value mask = operand(node, 0);
    for (int side = 1; side <= 2 && node.kind().isInteger(); side++) {
      Constant other = node.operands[3 - side].constant();
      if (other != null && other.is(0)) {
        return vectors.lanewise(
            Lanewise.AND, operand(node, side), side == 1 ? mask : vectors.not(mask));
      }
    }
    return vectors.blend(mask, operand(node, 1), operand(node, 2));
  }

  private Value plain(Node node) {
    Value[] operands = new Value[node.operands.length];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = operand(node, i);
    }
    return vectors.lanewise(lanewise(node), operands);
  }

  /** In lanes of eight bits, {@code x & 0xff} only says how to extend them. */
  private static boolean isIdleMask(Node and) {
    Constant mask = and.operands[1].constant();
    return mask != null
        && and.kind() != Kind.I1
        && Long.numberOfTrailingZeros(~mask.bits()) >= and.width;
  }

  private Value extendWithin(Node node, int bits) {
    int unused = node.width - bits;
    if (unused <= 0 || node.needed <= bits) {
      return operand(node, 0);
    }
    return vectors.shift(
        Lanewise.SHR, vectors.shift(Lanewise.SHL, operand(node, 0), unused), unused);
  }

  /** Numbers that fit the lanes only without a sign are compared so. */
  private Value compare(Node node) {
    Type either = Widths.operandsOf(node);
    Condition condition = node.condition();
    if (either.kind().isInteger() && Widths.signedBits(either) > node.width) {
      condition =
          switch (condition) {
            case LT -> Condition.ULT;
            case LE -> Condition.ULE;
            case GT -> Condition.UGT;
            case GE -> Condition.UGE;
            default -> condition;
          };
    }
    return vectors.compare(condition, operand(node, 0), operand(node, 1));
  }

  /** In narrow lanes, the operand's sign says what a shift to the right brings in. */
  private Value shift(Node node) {
    Lanewise op = lanewise(node);
    if (op != Lanewise.SHL && node.width < node.kind().bits()) {
      op = node.operands[0].type.min() < 0 ? Lanewise.SHR : Lanewise.USHR;
    }
    Node count = node.operands[1];
    return count.uniform
        ? vectors.shift(op, operand(node, 0), entry.scalarOf(count))
        : vectors.lanewise(op, operand(node, 0), operand(node, 1));
  }

  static Lanewise lanewise(Node node) {
    if (node.attribute() instanceof Lanewise own) {
      return own;
    } else if ((node.is(Op.MIN) || node.is(Op.MAX))
        && Widths.signedBits(Widths.operandsOf(node)) > node.width) {
      return node.is(Op.MIN) ? Lanewise.UMIN : Lanewise.UMAX;
    }
    return Objects.requireNonNull(Operations.lanewise(node.op()));
  }

  private Value cast(Node node, Value vector) {
    return vectors.convert(LaneConversion.CAST, kindOf(node, node.width), vector);
  }

  private Value operand(Node user, int index) {
    return lanesOf(user.operands[index], user.width);
  }

  private Value whole(Node node) {
    return lanesOf(node, node.kind().bits());
  }

  /** A node in lanes of so many bits. A float has only its own width. */
  Value lanesOf(Node node, int bits) {
    Kind kind = kindOf(node, bits);
    if (node.uniform) {
      return broadcast(kind, entry.scalarOf(node));
    }
    if (node.role == Node.Role.COUNTER) {
      if (bits > node.kind().bits()) {
        return vectors.convert(LaneConversion.CAST, kind, whole(node));
      }
      long step = kernel.progressionOf(node.value()).step().constant() * kernel.direction();
      Value base = broadcast(kind, entry.counterAt(node.value(), lowest));
      return vectors.lanewise(
          Lanewise.ADD, base, vectors.constant(Lanes.series(kind, above * step, step)));
    }
    boolean unsigned = bits > node.width && node.kind() != Kind.I1 && node.type.min() >= 0;
    return vectors.convert(
        unsigned ? LaneConversion.ZERO_EXTEND : LaneConversion.CAST, kind, values[node.number]);
  }

  private Value broadcast(Kind kind, Value scalar) {
    Value lane = scalar;
    if (lane.kind() == Kind.I1) {
      lane = builder.op(Op.NEG, builder.op(Op.FROM_BOOL, lane));
    }
    if (lane.kind() != kind.scalar()) {
      lane = builder.op(lane.kind() == Kind.I64 ? Op.TRUNC : Op.SEXT, lane);
    }
    return lane instanceof Constant constant
        ? vectors.constant(kind, constant.bits())
        : vectors.broadcast(kind, lane);
  }

  private Kind kindOf(Node node, int bits) {
    return node.kind().isFloat()
        ? Kind.vector(node.kind() == Kind.F32 ? Storage.FLOAT : Storage.DOUBLE, lanes)
        : Widths.integers(bits, lanes);
  }
}
