package dev.tenon.phase.vectorizer;

import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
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
    if (op.isVectorArithmetic() || op.isVectorAccess()) {
      return new Obstacle("it works on vectors already");
    }
    return new Obstacle(
        switch (op) {
          case INVOKE, ROUTINE, ARRAY_COPY -> "it has a call";
          case DIV, REM, UDIV, UREM ->
              "it divides integers, other than ints by a positive constant";
          case FIELD_GET, FIELD_SET -> "it reads or writes a field in each iteration";
          default -> "vectors have no ".concat(op.mnemonic());
        });
  }
}
