package dev.tenon.plugin;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a target's statements mean for instructions on one machine. It belongs to one thread, and
 * asks the target about each op and kind once.
 */
public final class Support {
  /** The ops about which a target has a say. It must select all others. */
  private static final Set<Op> OPTIONAL = EnumSet.range(Op.ADD, Op.SELECT);

  private static final int KINDS = Kind.values().length;
  private static final int OPS = Op.values().length;
  private static final byte UNKNOWN = 0;
  private static final byte YES = 1;
  private static final byte NO = 2;

  private final Target target;
  private final Machine machine;
  private final Forms forms;
  private final VectorUnit vectors;
  private final byte[] answers = new byte[OPS * KINDS];

  /** Asks this target about this machine. */
  public Support(Target target, Machine machine) {
    this.target = target;
    this.machine = machine;
    this.forms = target.forms(machine);
    this.vectors = forms.vectors();
  }

  /** See {@link Target#forms}. */
  public Forms forms() {
    return forms;
  }

  /** See {@link Forms#vectors}. */
  public VectorUnit vectors() {
    return vectors;
  }

  /** Whether registers hold all the vectors among a result and its operands. */
  public boolean holdsAll(Kind result, Value... operands) {
    for (Value operand : operands) {
      if (operand.kind().isVector() && !vectors.holds(operand.kind())) {
        return false;
      }
    }
    return !result.isVector() || vectors.holds(result);
  }

  /**
   * Whether the machine holds the vectors of an op on them, and has that op. Of a {@code select},
   * only the vectors are judged, and of an access not the address.
   */
  public boolean coversVectors(Op op, @Nullable Object attribute, Kind result, Value... operands) {
    if (!holdsAll(result, operands)) {
      return false;
    }
    if (op.isVectorAccess()) {
      Kind kind = result == Kind.VOID ? operands[2].kind() : result;
      return operands.length == op.operandLetters().length()
          ? vectors.hasMasked(op, kind)
          : op == Op.VECTOR_LOAD || op == Op.VECTOR_STORE || vectors.has(op, null, kind, result);
    }
    return switch (op) {
      case VECTOR_CONSTANT, BROADCAST, EXTRACT, INSERT, REINTERPRET, PART, CONCAT, SELECT -> true;
      case BLEND, MASK_FROM_BITS -> vectors.has(op, null, result, result);
      case PERMUTE -> vectors.has(op, null, result, result) || permutes(result, operands[1]);
      default ->
          (op == Op.LANEWISE && isBitwise(attribute))
              || vectors.has(
                  op,
                  attribute instanceof Enum<?> variant ? variant : null,
                  operands[0].kind(),
                  result);
    };
  }

  private static boolean isBitwise(@Nullable Object op) {
    return op == Lanewise.AND || op == Lanewise.OR || op == Lanewise.XOR;
  }

  private boolean permutes(Kind kind, Value indexes) {
    Lanes known = Lanes.known(indexes);
    if (known == null) {
      return false;
    }
    for (int i = 0; i < kind.lanes(); i++) {
      if (known.get(i) < 0 || known.get(i) >= kind.lanes()) {
        return false;
      }
    }
    return vectors.permutes(kind, known);
  }

  /** See {@link Target#supports}. */
  public boolean has(Op op, Kind kind) {
    int index = op.ordinal() * KINDS + kind.ordinal();
    if (answers[index] == UNKNOWN) {
      answers[index] = target.supports(op, kind, machine) ? YES : NO;
    }
    return answers[index] == YES;
  }

  /** The kind by which a target is asked about an op with this first and last operand. */
  public static Kind decidingKind(Op op, Value first, Value last) {
    return switch (op) {
      case SHL, SHR, USHR, ROTATE_LEFT -> first.kind();
      default -> last.kind();
    };
  }

  /** Whether the target can select an optional op with this first and last operand. */
  public boolean covers(Op op, @Nullable Object attribute, Value first, Value last) {
    if (!has(op, decidingKind(op, first, last))) {
      return false;
    }
    if (op == Op.CMP) {
      return !isUnsigned(attribute, first) || forms.comparesUnsigned(widened(first));
    }
    if (op != Op.SELECT) {
      return true;
    }
    Value test = first.unrefined();
    while (test instanceof Instruction not && not.op() == Op.XOR && not.operand(1).is(1)) {
      test = not.operand(0).unrefined();
    }
    return !(test instanceof Instruction compare)
        || compare.op() != Op.CMP
        || !isUnsigned(compare.attribute(), compare.operand(0))
        || forms.selectsOnUnsigned(widened(compare.operand(0)));
  }

  /** Whether the target can select the instruction, as far as it has a say. */
  public boolean covers(Instruction instruction) {
    Op op = instruction.op();
    if ((op.isVectorArithmetic()
            || op.isVectorAccess()
            || (op == Op.SELECT && instruction.kind().isVector()))
        && !coversVectors(
            op, instruction.attribute(), instruction.kind(), instruction.operands())) {
      return false;
    }
    if (op != Op.GATHER && op != Op.SCATTER && instruction.attribute() instanceof Access access) {
      return forms.hasAddress(op, access.storage(), !instruction.operand(1).is(0), access.offset());
    }
    return !OPTIONAL.contains(op)
        || covers(
            op,
            instruction.attribute(),
            instruction.operand(0),
            instruction.operand(instruction.operandCount() - 1));
  }

  /**
   * Checks a function that is said to be {@link Description#RESHAPED}.
   *
   * @throws IllegalArgumentException if it has an instruction that the target has denied
   */
  public void require(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (!covers(at)) {
          String what = at.op().mnemonic() + " (" + at + ")";
          throw new IllegalArgumentException(
              target.description().name() + " cannot select " + what);
        }
      }
    }
  }

  private static boolean isUnsigned(@Nullable Object condition, Value operand) {
    return operand.kind().isInteger()
        && (condition == Condition.ULT
            || condition == Condition.ULE
            || condition == Condition.UGT
            || condition == Condition.UGE);
  }

  /** Truth values are compared as ints. */
  private static Kind widened(Value operand) {
    return operand.kind() == Kind.I1 ? Kind.I32 : operand.kind();
  }
}
