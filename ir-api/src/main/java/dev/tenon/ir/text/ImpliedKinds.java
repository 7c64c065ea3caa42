package dev.tenon.ir.text;

import dev.tenon.ir.Access;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Op;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/**
 * The kinds that the text leaves out because they follow from the op table.
 *
 * <p>An instruction's operands are described by an array that has the kind of each named value and
 * null for each literal.
 */
final class ImpliedKinds {
  private ImpliedKinds() {}

  /** The kind that an instruction's literal operand is taken for, or null if nothing says. */
  static @Nullable Kind ofLiteral(
      Op op, @Nullable Object attribute, @Nullable Kind[] named, int index, Kind functionResult) {
    if (op == Op.RETURN) {
      return functionResult == Kind.VOID ? null : functionResult;
    }
    if (op == Op.FIELD_SET && index == named.length - 1) {
      return stored(attribute);
    }
    String letters = op.operandLetters();
    char letter = index < letters.length() ? letters.charAt(index) : '*';
    if (letter == 's' && named[0] != null && named[0].isVector()) {
      return named[0].scalar();
    }
    if (isVariable(letter)) {
      for (int i = 0; i < Math.min(named.length, letters.length()); i++) {
        if (letters.charAt(i) == letter && named[i] != null) {
          return named[i];
        }
      }
    }
    return ofLetter(letter, attribute);
  }

  /** Whether the result has the kind of this operand. */
  static boolean passesKind(Op op, int index) {
    if (op == Op.GUARD) {
      return index == 1;
    }
    String letters = op.operandLetters();
    return isVariable(op.resultLetter())
        && index < letters.length()
        && letters.charAt(index) == op.resultLetter();
  }

  /** The kind of the result if op and attribute alone decide it. */
  static @Nullable Kind ofResult(Op op, @Nullable Object attribute) {
    return ofLetter(op.resultLetter(), attribute);
  }

  private static boolean isVariable(char letter) {
    return "IBFTV".indexOf(letter) >= 0;
  }

  private static @Nullable Kind ofLetter(char letter, @Nullable Object attribute) {
    return switch (letter) {
      case 'v' -> Kind.VOID;
      case 'b' -> Kind.I1;
      case 'i' -> Kind.I32;
      case 'l' -> Kind.I64;
      case 'r' -> Kind.REF;
      case 'n' -> Kind.NARROW;
      case 'M' -> stored(attribute);
      case 'w' -> attribute instanceof Lanes lanes ? lanes.kind() : null;
      default -> null;
    };
  }

  private static @Nullable Kind stored(@Nullable Object attribute) {
    boolean hasStorage =
        attribute instanceof Access
            || attribute instanceof FlatAccess
            || attribute instanceof JavaField
            || attribute instanceof Storage;
    return attribute != null && hasStorage ? Kind.of(Op.storage(attribute)) : null;
  }
}
