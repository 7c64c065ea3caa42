package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An integer that every iteration combines with something else by one associative and commutative
 * op, and that the loop uses for nothing more. Each lane can then keep a partial result of its own,
 * which begins as the op's identity.
 *
 * <pre>s += a[i]      if (c) s -= x      s = max(s, max(a[i], b[i]))</pre>
 */
final class Reduction {
  private static final String NO_REDUCTION = "an iteration needs a value from the one before";

  /** The header's parameter, and what the latch gives it. */
  final Node parameter;

  final Node result;

  private @Nullable Op op;

  Reduction(Node parameter, Node result) {
    this.parameter = parameter;
    this.result = result;
  }

  /** Finds each reduction's op and its partial results, of which the types then say nothing. */
  static void trace(List<Reduction> reductions, List<Node> nodes) throws Obstacle {
    for (Reduction reduction : reductions) {
      Kind kind = reduction.parameter.kind();
      if (kind.isFloat()) {
        throw new Obstacle("its floating-point operations depend on each other in their order");
      } else if (kind != Kind.I32 && kind != Kind.I64) {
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
        throw new Obstacle(NO_REDUCTION);
      }
    }
  }

  /** Takes in a user of a partial result. */
  private void admit(Node user) throws Obstacle {
    if (user.role != Node.Role.OP || !continuesIn(user)) {
      throw new Obstacle(NO_REDUCTION);
    }
    user.reduction = this;
  }

  private boolean continuesIn(Node user) {
    Node[] operands = user.operands;
    return switch (user.op()) {
      case SELECT -> operands[1].reduction == this && operands[2].reduction == this;
      case SUB -> operands[1].reduction == null && combinesBy(Op.ADD);
      case ADD, MUL, AND, OR, XOR, MIN, MAX ->
          (operands[0].reduction == null || operands[1].reduction == null) && combinesBy(user.op());
      default -> false;
    };
  }

  private boolean combinesBy(Op used) {
    op = op == null ? used : op;
    return op == used;
  }

  Op op() {
    return Objects.requireNonNull(op);
  }

  Lanewise lanewise() {
    return Objects.requireNonNull(Operations.lanewise(op()));
  }

  Kind kind(int lanes) {
    return Widths.integers(parameter.kind().bits(), lanes);
  }

  long identity() {
    return switch (op()) {
      case MUL -> 1;
      case AND -> -1;
      case MIN -> Type.of(parameter.kind()).max();
      case MAX -> Type.of(parameter.kind()).min();
      default -> 0;
    };
  }
}
