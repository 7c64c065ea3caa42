package dev.tenon.aot.lowering;

import dev.tenon.analysis.internal.ElementAccesses;
import dev.tenon.analysis.internal.RareCases;
import dev.tenon.aot.layout.Layout;
import dev.tenon.aot.model.Structs;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code System.arraycopy} and {@code clone}. References are only copied to a new array of the same
 * class, and structs not at all. This host's {@code array_copy} gives up on what it can copy only
 * where the method would throw.
 */
final class Copies {
  private static final Symbol MEMMOVE = new Symbol("memmove");

  private final Builder builder;
  private final References references;

  Copies(Builder builder, References references) {
    this.builder = builder;
    this.references = references;
  }

  /** Builds the call and says true, or builds nothing and says false. */
  static boolean expand(CallSite site) {
    String name = site.method().holder().name() + "." + site.method().name();
    Builder builder = site.builder();
    if (name.equals("java.lang.System.arraycopy")
        && element(site.argument(0), site.argument(2)) != null) {
      RareCases failures = new RareCases(site);
      failures.present(site.argument(0));
      failures.present(site.argument(2));
      failures.orThrow(
          builder.op(Op.ARRAY_COPY, site.arguments()), ArrayIndexOutOfBoundsException.class);
      failures.finish(null);
      return true;
    }
    if (name.equals("java.lang.Object.clone") && isCloneable(site.argument(0).type())) {
      Value original = site.argument(0);
      JavaClass type = Objects.requireNonNull(original.type().bound());
      Value length = builder.emit(Op.ARRAY_LENGTH, Type.LENGTH, null, null, original);
      Value copy = builder.emit(Op.NEW_ARRAY, Type.exactly(type), type, site.state(), length);
      builder.op(Op.ARRAY_COPY, original, builder.i32(0), copy, builder.i32(0), length);
      site.returns(copy);
      return true;
    }
    return false;
  }

  private static boolean isCloneable(Type array) {
    JavaClass type = array.bound();
    JavaClass element = type == null ? null : type.component();
    return element != null && (element.isLeaf() || array.exact()) && Structs.of(element) == null;
  }

  /** How the elements are stored, if they can be copied from the one array to the other. */
  private static @Nullable Storage element(Value from, Value to) {
    JavaClass type = from.type().bound();
    JavaClass element = type == null || type != to.type().bound() ? null : type.component();
    if (element == null || element.storage() != Storage.REF) {
      return element == null ? null : element.storage();
    }
    return isCloneable(from.type()) && to.unrefined().is(Op.NEW_ARRAY) && to.type().exact()
        ? Storage.REF
        : null;
  }

  /** Whether the instruction may put the references of its first array into the second. */
  static boolean copiesReferences(Instruction at) {
    return at.op() == Op.ARRAY_COPY && element(at.operand(0), at.operand(2)) == Storage.REF;
  }

  Value lower(Instruction copy) {
    Storage element = element(copy.operand(0), copy.operand(2));
    if (element == null) {
      return builder.bool(false);
    }
    Reference from = references.of(copy.operand(0));
    Reference to = references.of(copy.operand(2));
    Value fromIndex = copy.operand(1);
    Value toIndex = copy.operand(3);
    Value count = copy.operand(4);
    Value signs = builder.op(Op.OR, builder.op(Op.OR, fromIndex, toIndex), count);
    int bytes = Layout.bytes(element);
    Join join = new Join(builder);
    for (Value fails :
        List.of(
            builder.compare(Condition.EQ, from.address(), 0),
            builder.compare(Condition.EQ, to.address(), 0),
            builder.compare(Condition.LT, signs, 0),
            builder.compare(Condition.GT, count, builder.op(Op.SUB, from.length(), fromIndex)),
            builder.compare(Condition.GT, count, builder.op(Op.SUB, to.length(), toIndex)))) {
      join.arriveIf(fails, Builder.RARE, builder.bool(false));
    }
    MEMMOVE.call(
        builder,
        Type.VOID,
        builder.op(Op.ADD, to.address(), ElementAccesses.scaled(builder, toIndex, bytes)),
        builder.op(Op.ADD, from.address(), ElementAccesses.scaled(builder, fromIndex, bytes)),
        ElementAccesses.scaled(builder, count, bytes));
    join.arrive(builder.bool(true));
    return join.finishWithValue();
  }
}
