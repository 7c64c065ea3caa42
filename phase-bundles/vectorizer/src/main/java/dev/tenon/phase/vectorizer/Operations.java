package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import org.jspecify.annotations.Nullable;

/** The table of scalar ops that have a counterpart on lanes. */
final class Operations {
  private Operations() {}

  /** Null for a conversion, a comparison or a selection, and for an op that lanes lack. */
  static @Nullable Lanewise lanewise(Op op) {
    return switch (op) {
      case ADD, FADD -> Lanewise.ADD;
      case SUB, FSUB -> Lanewise.SUB;
      case MUL, FMUL -> Lanewise.MUL;
      case DIV, FDIV -> Lanewise.DIV;
      case NEG, FNEG -> Lanewise.NEG;
      case ABS, FABS -> Lanewise.ABS;
      case MIN, FMIN -> Lanewise.MIN;
      case MAX, FMAX -> Lanewise.MAX;
      case AND -> Lanewise.AND;
      case OR -> Lanewise.OR;
      case XOR -> Lanewise.XOR;
      case SHL -> Lanewise.SHL;
      case SHR -> Lanewise.SHR;
      case USHR -> Lanewise.USHR;
      case ROTATE_LEFT -> Lanewise.ROTATE_LEFT;
      case BIT_COUNT -> Lanewise.BIT_COUNT;
      case LEADING_ZEROS -> Lanewise.LEADING_ZEROS;
      case TRAILING_ZEROS -> Lanewise.TRAILING_ZEROS;
      case REVERSE_BYTES -> Lanewise.REVERSE_BYTES;
      case FMA -> Lanewise.FMA;
      case SQRT -> Lanewise.SQRT;
      case FLOOR -> Lanewise.FLOOR;
      case CEIL -> Lanewise.CEIL;
      case RINT -> Lanewise.RINT;
      default -> null;
    };
  }

  static Obstacle lacking(Op op) {
    return new Obstacle(whyNot(op));
  }

  /** The same, with the instruction's line. */
  static Obstacle lacking(Instruction at) {
    Obstacle plain = lacking(at.op());
    return plain.isLoss() ? Obstacle.at(at, whyNot(at.op())) : plain;
  }

  /** A guard whose outcome may change from one iteration to the next. */
  static Obstacle guarded(Instruction guard) {
    return Obstacle.at(
        guard,
        switch (guard.attribute(Trap.class).reason()) {
          case RANGE_CHECK -> "a range check stays in it";
          case NULL_CHECK -> "a null check stays in it";
          case ZERO_CHECK -> whyNot(Op.DIV);
          case UNREACHED -> "it has a branch that has so far gone only one way";
          default -> "a check stays in it";
        });
  }

  private static String whyNot(Op op) {
    if (op.isVectorArithmetic()
        || op.isVectorAccess()
        || op == Op.VECTOR_BOX
        || op == Op.VECTOR_UNBOX) {
      return Obstacle.VECTORS_ALREADY;
    }
    return switch (op) {
      case INVOKE, ROUTINE, ARRAY_COPY -> "it has a call";
      case COUNT, COUNT_CLASS -> "it has counters, which the option parser.count asks for";
      case DIV, REM, UDIV, UREM -> "it divides integers, other than ints by a positive constant";
      case FREM -> "it takes the remainder of floating-point numbers";
      case MUL_HIGH, UMUL_HIGH -> "it needs the upper half of a product";
      case FIELD_GET, FIELD_SET -> "it reads or writes a field in each iteration";
      case ARRAY_LENGTH, ARRAY_IS ->
          "it uses an array that changes in the loop, or that is not known to be there before it";
      case NEW, NEW_ARRAY, NEW_MULTI_ARRAY, BOX -> "it allocates";
      case INSTANCE_OF, HAS_CLASS, CAN_STORE, IS_INSTANCE, CLASS_OF -> "it tests an object's class";
      case LOCK, UNLOCK, FENCE, UNSAFE_CAS, UNSAFE_SWAP, UNSAFE_ADD -> "it synchronizes";
      case UNSAFE_GET, UNSAFE_SET ->
          "it goes through a buffer, a memory segment or a VarHandle, and not a plain array";
      case TABLE -> "it has a switch";
      case CATCH, EXCEPTION, NEW_FAILURE -> "it handles exceptions";
      default -> "it has an operation that vectors lack: ".concat(op.mnemonic().replace('_', ' '));
    };
  }
}
