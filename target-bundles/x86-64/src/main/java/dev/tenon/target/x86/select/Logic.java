package dev.tenon.target.x86.select;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.target.x86.asm.Packed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Any function of the bits of three vectors is one {@code vpternlogd}, whose immediate is its truth
 * table. That is found by applying the ops to the three inputs' own columns of the table.
 */
final class Logic {
  private static final int[] COLUMNS = {0xF0, 0xCC, 0xAA};

  /** The table of "the first ? the second : the third". */
  static final int CHOICE = 0xCA;

  private static final int TOO_MANY = -1;
  private static final int DEEPEST = 3;

  private final Terms terms;
  private final Instruction root;
  private final List<Value> inputs = new ArrayList<>(COLUMNS.length);
  private int ops;

  private Logic(Terms terms, Instruction root) {
    this.terms = terms;
    this.root = root;
  }

  /** A bitwise op together with those that only it uses; null if there are none. */
  static @Nullable Term fuse(Terms terms, Instruction root) {
    for (int depth = DEEPEST; depth > 1 && isBitwise(root); depth--) {
      Logic logic = new Logic(terms, root);
      int table = logic.tableOfOp(root, depth);
      if (table != TOO_MANY) {
        return logic.ops > 1 && logic.inputs.size() == COLUMNS.length ? logic.term(table) : null;
      }
    }
    return null;
  }

  private static boolean isBitwise(Instruction at) {
    return at.op() == Op.LANEWISE
        && switch (at.attribute(Lanewise.class)) {
          case AND, OR, XOR, AND_NOT -> true;
          default -> false;
        };
  }

  private Term term(int table) {
    return Term.of(inputs.get(0))
        .apply(Packed.VPTERNLOGD, Term.of(inputs.get(1)), Term.of(inputs.get(2)), table);
  }

  private int tableOfOp(Instruction at, int depth) {
    ops++;
    int left = tableOf(at.operand(0), depth - 1);
    int right = tableOf(at.operand(1), depth - 1);
    if (left == TOO_MANY || right == TOO_MANY) {
      return TOO_MANY;
    }
    return switch (at.attribute(Lanewise.class)) {
      case AND -> left & right;
      case OR -> left | right;
      case XOR -> left ^ right;
      default -> left & ~right;
    };
  }

  private int tableOf(Value value, int depth) {
    if (Lanes.areAll(value, -1)) {
      return 0xFF;
    }
    if (depth > 0
        && value instanceof Instruction at
        && isBitwise(at)
        && at.block() == root.block()
        && terms.isSingle(at)) {
      return tableOfOp(at, depth);
    }
    if (!inputs.contains(value)) {
      inputs.add(value);
    }
    return inputs.size() > COLUMNS.length ? TOO_MANY : COLUMNS[inputs.indexOf(value)];
  }
}
