package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Block;
import dev.tenon.ir.Box;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Spells out boxes of numbers and of vectors, and arrays of arrays, in other Java ops. */
final class Composites {
  private static final double CACHED_PROBABILITY = 0.5;

  private Composites() {}

  static void expand(Function function) {
    List<Instruction> found = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        if (each.op() == Op.BOX
            || each.op() == Op.VECTOR_BOX
            || each.op() == Op.VECTOR_UNBOX
            || Grids.isSmall(each)) {
          found.add(each);
        }
      }
    }
    Builder builder = found.isEmpty() ? null : new Builder(function);
    for (int i = 0; builder != null && i < found.size(); i++) {
      builder.replace(found.get(i), expand(found.get(i), builder.before(found.get(i))));
    }
  }

  private static Value expand(Instruction java, Builder builder) {
    return switch (java.op()) {
      case VECTOR_BOX -> VectorBoxes.box(java, builder);
      case VECTOR_UNBOX -> VectorBoxes.unbox(java, builder);
      case NEW_MULTI_ARRAY -> Grids.allocate(java, builder);
      default -> number(java, builder);
    };
  }

  /** As the JDK's {@code valueOf} methods do it. */
  private static Value number(Instruction java, Builder builder) {
    Function function = builder.function();
    JavaClass type = java.attribute(JavaClass.class);
    Box box = Objects.requireNonNull(Box.of(type));
    HeapObject cache = Objects.requireNonNull(box.cache(function.compilation()));
    Value number = java.operand(0);
    Value offset = builder.op(Op.SUB, number, box.leastCached());
    Block cached = function.newBlock();
    Join result = new Join(builder);
    builder.leaveIf(
        builder.compare(Condition.ULT, offset, cache.length()), CACHED_PROBABILITY, cached);

    Value made = builder.append(Op.NEW, Type.exactly(type), type, java.requiredState());
    builder.opWith(Op.FIELD_SET, Box.field(type), made, number);
    builder.opWith(Op.FENCE, Ordering.STORE_STORE);
    result.arrive(made);

    if (cached.predecessorCount() > 0) {
      builder.at(cached);
      Value index = offset.kind() == Kind.I64 ? builder.op(Op.TRUNC, offset) : offset;
      result.arrive(
          builder.emit(
              Op.ARRAY_GET,
              Type.exactly(type),
              Storage.REF,
              null,
              function.constant(Kind.REF, cache),
              builder.refine(index, Type.INDEX)));
    }
    return result.finishWithValue();
  }
}
