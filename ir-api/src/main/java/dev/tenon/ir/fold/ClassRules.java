package dev.tenon.ir.fold;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** Questions about classes that types, or assumptions about the loaded classes, answer. */
final class ClassRules {
  private ClassRules() {}

  static @Nullable Value simplify(Instruction instruction, Builder builder) {
    if (instruction.op() == Op.IS_INITIALIZED) {
      return instruction.attribute(JavaClass.class).isInitialized() ? builder.bool(true) : null;
    }
    Value first = instruction.operand(0);
    return switch (instruction.op()) {
      case INSTANCE_OF -> instanceOf(first, instruction.attribute(JavaClass.class), builder);
      case HAS_CLASS -> hasClass(first.type(), instruction.attribute(JavaClass.class), builder);
      case ARRAY_IS -> mayHaveProperties(first, builder) ? null : builder.bool(false);
      case CAN_STORE -> canStore(first, instruction.operand(1)) ? builder.bool(true) : null;
      case IS_INSTANCE -> isInstance(first, instruction.operand(1), builder);
      case CLASS_OF -> {
        JavaClass exact = exactClass(first.type());
        yield exact == null ? null : builder.function().constant(Kind.REF, exact.mirror());
      }
      default -> hasNoFinalizer(first.type()) ? builder.bool(true) : null;
    };
  }

  /** A type has one bound, so an earlier refinement may know what the last one had to drop. */
  private static boolean isInstanceOrNull(Value value, JavaClass tested) {
    for (Value step = value; step != null; ) {
      if (step.type().isNull() || Classes.ensures(step.type(), tested)) {
        return true;
      }
      step = step instanceof Instruction refinement ? refinement.refined() : null;
    }
    return false;
  }

  /** (x instanceof C) = (x != null) if x is a C or null. */
  private static @Nullable Value instanceOf(Value value, JavaClass tested, Builder builder) {
    return isInstanceOrNull(value, tested) ? builder.compare(Condition.NE, value, 0) : null;
  }

  private static @Nullable Value hasClass(Type type, JavaClass tested, Builder builder) {
    JavaClass bound = type.bound();
    if ((!tested.isInstantiable() && !tested.isArray())
        || (bound != null && !tested.isSubtypeOf(bound))) {
      return builder.bool(false);
    }
    JavaClass exact = exactClass(type);
    return exact == null ? null : builder.bool(exact == tested);
  }

  private static boolean mayHaveProperties(Value array, Builder builder) {
    Value source = array.unrefined();
    return !source.is(Op.NEW_ARRAY)
        && !source.is(Op.NEW_MULTI_ARRAY)
        && Match.object(source) == null
        && builder.function().compilation().layouts().mayHaveProperties(array.type());
  }

  private static boolean canStore(Value array, Value value) {
    // a[i] = null and a[i] = a[j] always work.
    Instruction read = Match.as(Op.ARRAY_GET, value.unrefined());
    if (value.type().isNull() || (read != null && Match.same(read.operand(0), array))) {
      return true;
    }
    JavaClass bound = array.type().bound();
    JavaClass component = bound == null ? null : bound.component();
    return component != null
        && isInstanceOrNull(value, component)
        && exactClass(array.type()) == bound;
  }

  /** C.class.isInstance(x) = x instanceof C. */
  private static @Nullable Value isInstance(Value mirror, Value value, Builder builder) {
    HeapObject object = Match.object(mirror);
    JavaClass tested = object == null ? null : object.mirrored();
    if (value.type().isNull() || (tested != null && tested.storage() != Storage.REF)) {
      return builder.bool(false);
    }
    return tested == null ? null : builder.opWith(Op.INSTANCE_OF, tested, value);
  }

  private static boolean hasNoFinalizer(Type type) {
    JavaClass bound = type.bound();
    return bound != null && !bound.isInterface() && bound.assumeNoFinalizer(type.exact());
  }

  private static @Nullable JavaClass exactClass(Type type) {
    JavaClass bound = type.bound();
    return bound == null || type.exact() ? bound : bound.assumeExactClass();
  }
}
