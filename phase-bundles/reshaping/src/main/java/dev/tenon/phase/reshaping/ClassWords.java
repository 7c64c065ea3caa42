package dev.tenon.phase.reshaping;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.JavaClass;
import dev.tenon.plugin.ValueLayouts;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns the ops on class words into arithmetic, with the bits that the host names.
 *
 * <pre>
 * word_is.flat w                       =>   (w &amp; FLAT) != 0
 * word_class w                         =>   w &amp; ~(FLAT | NULL_FREE)
 * word_class w == class_id [String]    =>   w == 17
 * </pre>
 *
 * The last holds because no word of that class has a property, and a word of any other class
 * differs from it with or without its properties. A mask that only such comparisons used is dead.
 */
final class ClassWords {
  private final Shaper shaper;
  private final Builder builder;
  private final ValueLayouts layouts;
  private final List<Instruction> found = new ArrayList<>(0);

  ClassWords(Shaper shaper) {
    this.shaper = shaper;
    builder = shaper.builder();
    layouts = builder.function().compilation().layouts();
  }

  /** Must see each instruction before it is rewritten. Says whether it is an op on class words. */
  boolean visit(Instruction at) {
    Op op = at.op();
    if (op == Op.WORD_IS || op == Op.WORD_CLASS || op == Op.CLASS_ID) {
      found.add(at);
      return true;
    }
    if (op == Op.CMP && !found.isEmpty()) {
      Condition condition = at.attribute(Condition.class);
      if (condition == Condition.EQ || condition == Condition.NE) {
        unmask(at, 0);
        unmask(at, 1);
      }
    }
    return false;
  }

  private void unmask(Instruction compare, int side) {
    Instruction masked = Match.as(Op.WORD_CLASS, compare.operand(side));
    Instruction id = Match.as(Op.CLASS_ID, compare.operand(1 - side));
    if (masked != null
        && id != null
        && !layouts.mayHaveProperties(Type.exactly(id.attribute(JavaClass.class)))) {
      compare.setOperand(0, masked.operand(0));
      compare.setOperand(1, id);
      shaper.remarks().about(compare, "takes the class word with no mask");
    }
  }

  /** Replaces the ops, once all comparisons have been seen. */
  void finish() {
    for (Instruction at : found) {
      builder.before(at);
      builder.replace(at, arithmetic(at));
    }
  }

  private Value arithmetic(Instruction at) {
    if (at.op() == Op.CLASS_ID) {
      return builder.constant(at.kind(), layouts.classId(at.attribute(JavaClass.class)));
    }
    Value word = at.operand(0);
    if (at.op() == Op.WORD_IS) {
      Value bits = shaper.op(Op.AND, word, layouts.bits(at.attribute(ArrayProperty.class)));
      return shaper.compare(Condition.NE, bits, builder.constant(word.kind(), 0));
    }
    long properties = 0;
    for (ArrayProperty property : ArrayProperty.values()) {
      properties |= layouts.bits(property);
    }
    return shaper.op(Op.AND, word, ~properties);
  }
}
