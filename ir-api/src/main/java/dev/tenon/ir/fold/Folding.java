package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The way in to the rules, which sees every instruction that is built.
 *
 * <p>A rule holds for all inputs, and makes no op that a target may lack out of plainer ones.
 *
 * <p>Guards and refinements keep their users below a test. One that adds nothing to its operand's
 * type can go, since whatever gave the operand that type does the same. The exception is an array
 * index, because no type says "in bounds": see {@link #mayPinIndex}. That pin serves {@code
 * ARRAY_GET} and {@code ARRAY_SET} only. Address arithmetic does not pass it on, so a lowered
 * access to an element must not be moved up.
 */
public final class Folding {
  private Folding() {}

  /** See {@link Builder#simplify}. */
  public static @Nullable Value simplify(Instruction instruction, Builder builder) {
    normalizeOperands(instruction, builder);
    Type type = instruction.type();
    if (type.kind() != Kind.VOID) {
      type = Inference.of(instruction).intersection(type);
      instruction.setType(type);
      if (Inference.isSingle(type)
          && instruction.effect().isRemovable()
          && !mayPinIndex(instruction)) {
        return builder.constant(type.kind(), type.min());
      }
    }
    return switch (instruction.op()) {
      case ADD, SUB, MUL, DIV, REM, UDIV, UREM, NEG, ABS, MIN, MAX ->
          ArithmeticRules.simplify(instruction, builder);
      case AND, OR, XOR, SHL, SHR, USHR, ROTATE_LEFT, REVERSE_BYTES ->
          BitRules.simplify(instruction, builder);
      case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FABS, FMIN, FMAX, FMA, SQRT, FLOOR, CEIL, RINT ->
          FloatRules.simplify(instruction, builder);
      case SEXT8, SEXT16, SEXT, ZEXT, TRUNC, TO_FLOAT, TO_INT, FCONVERT, BITCAST ->
          ConversionRules.simplify(instruction, builder);
      case CMP -> CompareRules.compare(instruction, builder);
      case SELECT -> CompareRules.select(instruction, builder);
      case REFINE ->
          addsNothing(instruction) && !mayPinIndex(instruction) ? instruction.operand(0) : null;
      case GUARD -> guard(instruction, builder);
      case FIELD_GET, ARRAY_GET, ARRAY_LENGTH -> HeapRules.simplify(instruction, builder);
      case INSTANCE_OF,
          HAS_CLASS,
          ARRAY_IS,
          CAN_STORE,
          IS_INSTANCE,
          CLASS_OF,
          IS_INITIALIZED,
          REGISTER_FINALIZER ->
          ClassRules.simplify(instruction, builder);
      case LOAD, STORE, CAS, SWAP, FETCH_ADD -> MemoryRules.access(instruction, builder);
      case COMPRESS, DECOMPRESS -> MemoryRules.compression(instruction, builder);
      default -> {
        if (instruction.op().isVectorArithmetic()) {
          yield VectorRules.simplify(instruction, builder);
        }
        yield instruction.op().isVectorAccess() ? VectorRules.access(instruction, builder) : null;
      }
    };
  }

  /** Whether this is a refinement that may stand for a range check, whatever its type adds. */
  public static boolean mayPinIndex(Instruction instruction) {
    return instruction.op() == Op.REFINE && instruction.type().isWithin(Type.INDEX);
  }

  /** Whether this operand is an array index, which must stay the value that its check gave. */
  public static boolean isIndex(Instruction instruction, int operand) {
    return switch (instruction.op()) {
      case ARRAY_GET, ARRAY_SET, FLAT_GET, FLAT_SET -> operand == 1;
      default -> false;
    };
  }

  /** Makes known operands constants, skips idle refinements, and puts a constant on the right. */
  private static void normalizeOperands(Instruction instruction, Builder builder) {
    for (int i = 0; i < instruction.operandCount(); i++) {
      Value operand = instruction.operand(i);
      Type type = operand.type();
      if (operand instanceof Constant) {
        continue;
      }
      if (Inference.isSingle(type) && !isIndex(instruction, i)) {
        instruction.setOperand(i, builder.constant(type.kind(), type.min()));
      } else if (type.kind() == Kind.I32
          && operand instanceof Instruction refinement
          && addsNothing(refinement)
          && !isIndex(instruction, i)) {
        instruction.setOperand(i, refinement.operand(refinement.operandCount() - 1));
      }
    }
    if (instruction.operandCount() == 2
        && instruction.operand(0) instanceof Constant left
        && instruction.op().isCommutative()) {
      instruction.setOperand(0, instruction.operand(1));
      instruction.setOperand(1, left);
    }
  }

  private static boolean addsNothing(Instruction instruction) {
    Value source = instruction.refined();
    return source != null && source.type().isWithin(instruction.type());
  }

  /** A guard that cannot fail still keeps its users below whatever proved that. */
  private static @Nullable Value guard(Instruction guard, Builder builder) {
    if (!guard.operand(0).is(1)) {
      return null;
    }
    Value refined = guard.refined();
    return refined == null ? builder.bool(true) : builder.refine(refined, guard.type());
  }
}
