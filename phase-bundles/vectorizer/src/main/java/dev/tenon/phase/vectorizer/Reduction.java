package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VectorBuilder;
import dev.tenon.model.Storage;
import dev.tenon.plugin.VectorUnit;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A number that every iteration combines with something else by one associative and commutative op,
 * and that the loop uses for nothing more. Each lane can then keep a partial result of its own,
 * which begins as the op's identity.
 *
 * <pre>s += a[i]      if (c) s -= x      s = max(s, max(a[i], b[i]))</pre>
 *
 * A sum of bytes or shorts is <em>packed</em>: neighbouring iterations share a lane of the partial
 * result, so that their narrow lanes can fill a register.
 */
final class Reduction {
  private static final String NO_REDUCTION = "an iteration needs a value from the one before";
  private static final String ORDERED =
      "its floating-point operations depend on each other in their order";

  /** The header's parameter, and what the latch gives it. */
  final Node parameter;

  Node result;

  private @Nullable Op op;

  /** The lanes in which the terms of a packed sum are added up first; null unless it is one. */
  private @Nullable Storage packing;

  Reduction(Node parameter, Node result) {
    this.parameter = parameter;
    this.result = result;
  }

  /** Finds each reduction's op and its partial results, of which the types then say nothing. */
  static void trace(List<Reduction> reductions, List<Node> nodes) throws Obstacle {
    for (Reduction reduction : reductions) {
      Kind kind = reduction.parameter.kind();
      if (!kind.isFloat() && kind != Kind.I32 && kind != Kind.I64) {
        throw new Obstacle(NO_REDUCTION);
      }
      reduction.parameter.reduction = reduction;
    }
    for (Node node : nodes) {
      for (Node operand : node.operands) {
        Reduction continued = operand.reduction;
        if (continued != null && node.reduction == null) {
          continued.admit(node);
        }
      }
      node.type = node.reduction == null ? node.type : Type.of(node.kind());
    }
    for (Reduction reduction : reductions) {
      if (reduction.result.reduction != reduction || reduction.op == null) {
        throw reduction.obstacle();
      }
    }
  }

  /** Takes in a user of a partial result. */
  private void admit(Node user) throws Obstacle {
    if (user.role != Node.Role.OP || !continuesIn(user)) {
      throw obstacle();
    }
    user.reduction = this;
  }

  private Obstacle obstacle() {
    return new Obstacle(parameter.kind().isFloat() ? ORDERED : NO_REDUCTION);
  }

  private boolean continuesIn(Node user) {
    Node[] operands = user.operands;
    return switch (user.op()) {
      case SELECT -> operands[1].reduction == this && operands[2].reduction == this;
      case SUB -> operands[1].reduction == null && combinesBy(Op.ADD);
      case ADD, MUL, AND, OR, XOR, MIN, MAX, FMIN, FMAX ->
          (operands[0].reduction == null || operands[1].reduction == null) && combinesBy(user.op());
      default -> false;
    };
  }

  private boolean combinesBy(Op used) {
    op = op == null ? used : op;
    return op == used;
  }

  /**
   * Makes the result of a sum one op on the parameter and a {@link #term}, which takes everything
   * else out of the chain of partial results.
   *
   * <pre>c ? s + x + y : s   =>   s + (c ? x + y : 0)</pre>
   */
  void gatherTerms(List<Node> nodes, Idioms idioms) {
    if (op != Op.ADD) {
      return;
    }
    Type any = Type.of(parameter.kind());
    Node zero = idioms.constant(any.kind(), 0);
    IdentityHashMap<Node, Node> gains = new IdentityHashMap<>(4);
    for (Node node : nodes) {
      if (node.reduction == this) {
        Node[] parts = node.operands.clone();
        Arrays.setAll(parts, i -> gains.getOrDefault(parts[i], parts[i]));
        gains.put(node, node == parameter ? zero : gain(node.op(), parts, zero, idioms));
      }
    }
    Node gain = Objects.requireNonNull(gains.get(result));
    result =
        gain.is(Op.SUB) && gain.operands[0] == zero
            ? idioms.op(Op.SUB, any, null, parameter, gain.operands[1])
            : idioms.op(Op.ADD, any, null, parameter, gain);
    result.reduction = this;
  }

  private static Node gain(Op op, Node[] parts, Node zero, Idioms idioms) {
    Type any = Type.of(zero.kind());
    if (op == Op.SELECT) {
      return idioms.select(parts[0], parts[1], parts[2], any);
    } else if (op == Op.ADD && (parts[0] == zero || parts[1] == zero)) {
      return parts[parts[0] == zero ? 1 : 0];
    }
    Type left = parts[0].type;
    Type right = parts[1].type;
    if (Widths.leastBits(left.union(right)) > Short.SIZE) {
      return idioms.op(op, any, null, parts);
    }
    long least = left.min() + (op == Op.ADD ? right.min() : -right.max());
    long most = left.max() + (op == Op.ADD ? right.max() : -right.min());
    return idioms.op(op, Type.range(any.kind(), least, most), null, parts);
  }

  /** What an iteration adds to a sum, or takes from it. */
  Node term() {
    return result.operands[1];
  }

  /**
   * Packs a sum if its term, whose width must be known, is narrow. Few machines can extend the sign
   * within a long.
   */
  void pack(VectorUnit unit) {
    boolean ints = parameter.kind() == Kind.I32;
    boolean unsigned = op == Op.ADD && term().type.min() >= 0;
    if (op == Op.ADD && term().width > 0 && term().width <= Short.SIZE && (ints || unsigned)) {
      boolean eights =
          term().width == Byte.SIZE
              && unsigned
              && unit.has(Op.SUM_LANES, LaneConversion.ZERO_EXTEND, Kind.I8X16, Kind.I64X2);
      packing = ints && !eights ? Storage.INT : Storage.LONG;
    }
  }

  boolean isPacked() {
    return packing != null;
  }

  /**
   * Makes the narrow lanes of a packed sum's term a vector of a partial result's kind, with the
   * same total. A long that holds eight unsigned bytes' sum may as well be read as two ints.
   */
  Value packed(Value narrow, Kind partial, VectorBuilder vectors) {
    Type type = term().type;
    boolean signed =
        type.min() < 0 || (term().width == Short.SIZE && type.max() <= Short.MAX_VALUE);
    LaneConversion how =
        signed && partial.lane() == Storage.INT ? LaneConversion.CAST : LaneConversion.ZERO_EXTEND;
    if (narrow.kind().lanes() == partial.lanes()) {
      return vectors.convert(how, partial, narrow);
    }
    Value padded = narrow;
    while (padded.kind().bits() < partial.bits()) {
      padded = vectors.concat(padded, vectors.constant(padded.kind(), 0));
    }
    Kind sums =
        partial.lanes() == 1 ? partial : partial.reinterpreted(Objects.requireNonNull(packing));
    return vectors.reinterpret(partial, vectors.sumLanes(how, sums, padded));
  }

  Op op() {
    return Objects.requireNonNull(op);
  }

  Lanewise lanewise() {
    return Objects.requireNonNull(Operations.lanewise(op()));
  }

  /** That of the partial result for vectors of so many iterations. */
  Kind kind(int lanes) {
    if (parameter.kind().isFloat()) {
      return Kind.vector(parameter.kind() == Kind.F32 ? Storage.FLOAT : Storage.DOUBLE, lanes);
    }
    int bits = parameter.kind().bits();
    return Widths.integers(bits, isPacked() ? Math.max(lanes * term().width / bits, 1) : lanes);
  }

  long identity() {
    return switch (op()) {
      case MUL -> 1;
      case AND -> -1;
      case MIN -> Type.of(parameter.kind()).max();
      case MAX -> Type.of(parameter.kind()).min();
      case FMIN -> bitsOf(Float.POSITIVE_INFINITY);
      case FMAX -> bitsOf(Float.NEGATIVE_INFINITY);
      default -> 0;
    };
  }

  private long bitsOf(float number) {
    return parameter.kind() == Kind.F32
        ? Float.floatToRawIntBits(number)
        : Double.doubleToRawLongBits(number);
  }
}
