package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaField;
import org.jspecify.annotations.Nullable;

/**
 * Reads whose answer is known at compile time. Below a check that always fails, a constant operand
 * can be null, of the wrong class or out of bounds; such a read is left as it is.
 */
final class HeapRules {
  private HeapRules() {}

  static @Nullable Value simplify(Instruction instruction, Builder builder) {
    if (instruction.op() == Op.ARRAY_LENGTH) {
      return length(instruction.operand(0), builder);
    }
    if (instruction.op() == Op.FIELD_GET && instruction.operandCount() == 1) {
      // valueOf(n).value = n
      Instruction box = Match.as(Op.BOX, instruction.operand(0).unrefined());
      if (box != null && instruction.attribute(JavaField.class).holder().equals(box.attribute())) {
        return box.operand(0);
      }
    }
    Object literal = instruction.op() == Op.FIELD_GET ? field(instruction) : element(instruction);
    Value value = literal == null ? null : builder.function().literal(literal);
    return value != null && value.kind() == instruction.kind() ? value : null;
  }

  private static @Nullable Object field(Instruction read) {
    JavaField field = read.attribute(JavaField.class);
    if (field.isStatic()) {
      return field.constantValue(null);
    }
    HeapObject object = Match.object(read.operand(0));
    return object != null && object.type().isSubtypeOf(field.holder())
        ? field.constantValue(object)
        : null;
  }

  private static @Nullable Object element(Instruction read) {
    HeapObject array = Match.object(read.operand(0));
    Type index = read.operand(1).type();
    return array != null
            && Inference.isSingle(index)
            && index.min() >= 0
            && index.min() < array.length()
        ? array.constantElement((int) index.min())
        : null;
  }

  private static @Nullable Value length(Value array, Builder builder) {
    HeapObject object = Match.object(array);
    if (object != null) {
      return object.length() < 0 ? null : builder.i32(object.length());
    }
    // new T[n].length = n
    Value source = array.unrefined();
    return source.is(Op.NEW_ARRAY) || source.is(Op.NEW_MULTI_ARRAY)
        ? ((Instruction) source).operand(0)
        : null;
  }
}
