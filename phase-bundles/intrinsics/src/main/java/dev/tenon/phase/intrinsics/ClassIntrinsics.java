package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Null;
import dev.tenon.model.Storage;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Questions about classes, most of which are answered at once when the class is a constant. */
final class ClassIntrinsics {
  private static final String CLASS = "java.lang.Class";
  private static final String REFLECTION = "jdk.internal.reflect.Reflection";
  private static final String GIVES_CLASS = "()Ljava/lang/Class;";

  private ClassIntrinsics() {}

  static void addTo(Table table) {
    table.add("java.lang.Object", "getClass", GIVES_CLASS, (site, _) -> classOf(site));
    table.add(CLASS, "isInstance", "(Ljava/lang/Object;)Z", (site, _) -> isInstance(site));
    table.add(CLASS, "cast", "(Ljava/lang/Object;)Ljava/lang/Object;", (site, _) -> cast(site));
    table.add(
        CLASS,
        "isAssignableFrom",
        "(Ljava/lang/Class;)Z",
        or((site, _) -> isAssignable(site), Routine.IS_ASSIGNABLE));
    table.add(CLASS, "isPrimitive", "()Z", property(ClassIntrinsics::isPrimitive));
    table.add(CLASS, "isArray", "()Z", property(JavaClass::isArray));
    table.add(CLASS, "isInterface", "()Z", property(JavaClass::isInterface));
    table.add(
        CLASS,
        "getSuperclass",
        GIVES_CLASS,
        or(relative(JavaClass::superclass), Routine.SUPERCLASS));
    table.add(CLASS, "isHidden", "()Z", Routine.IS_HIDDEN, ClassIntrinsics::ask);
    table.add(REFLECTION, "getCallerClass", GIVES_CLASS, (site, _) -> caller(site));
    table.add(
        REFLECTION,
        "getClassAccessFlags",
        "(Ljava/lang/Class;)I",
        Routine.ACCESS_FLAGS,
        ClassIntrinsics::ask);
    table.add(CLASS, "getComponentType", GIVES_CLASS, relative(JavaClass::component));
    table.add(
        UnsafeIntrinsics.UNSAFE,
        "allocateInstance",
        "(Ljava/lang/Class;)Ljava/lang/Object;",
        (site, _) -> allocate(site));
  }

  /** Asks the host's routine what cannot be answered at once. */
  private static Intrinsic or(Intrinsic atOnce, Routine routine) {
    return (site, context) ->
        atOnce.build(site, context)
            || RoutineCall.build(site, context, routine, ClassIntrinsics::ask);
  }

  private static Value ask(RoutineCall call) {
    for (Value mirror : call.site.arguments()) {
      call.pass(call.slow.present(mirror));
    }
    return call.run();
  }

  private static boolean isPrimitive(JavaClass type) {
    return type.storage() != Storage.REF;
  }

  private static Intrinsic property(Predicate<JavaClass> property) {
    return (site, _) -> {
      JavaClass type = Sites.constantClass(site, 0);
      return type != null && Sites.give(site, site.builder().bool(property.test(type)));
    };
  }

  private static Intrinsic relative(Relation relation) {
    return (site, _) -> {
      JavaClass type = Sites.constantClass(site, 0);
      if (type == null) {
        return false;
      }
      JavaClass related = relation.of(type);
      Object literal = related == null ? Null.NULL : related.mirror();
      return Sites.give(site, site.builder().function().literal(literal));
    };
  }

  private static boolean classOf(CallSite site) {
    Type type = Type.exactly(Sites.compilation(site).wellKnown(CLASS));
    return Sites.give(site, site.builder().emit(Op.CLASS_OF, type, null, null, site.argument(0)));
  }

  /** The caller of the method that asks is known if that method has been inlined into it. */
  private static boolean caller(CallSite site) {
    Position asking = site.state().position();
    Position caller =
        asking.method().is(JavaMethod.Trait.CALLER_SENSITIVE) ? asking.caller() : null;
    while (caller != null && caller.method().is(JavaMethod.Trait.RELAY)) {
      caller = caller.caller();
    }
    return caller != null
        && Sites.give(site, site.builder().function().literal(caller.method().holder().mirror()));
  }

  private static boolean isInstance(CallSite site) {
    return Sites.give(site, instanceTest(site, site.argument(1)));
  }

  /** Whether the object is an instance of the call's receiver. */
  private static Value instanceTest(CallSite site, Value object) {
    Builder builder = site.builder();
    JavaClass type = Sites.constantClass(site, 0);
    if (type == null) {
      return builder.op(Op.IS_INSTANCE, site.argument(0), object);
    }
    return isPrimitive(type) ? builder.bool(false) : builder.opWith(Op.INSTANCE_OF, type, object);
  }

  private static boolean cast(CallSite site) {
    JavaClass type = Sites.constantClass(site, 0);
    if (type != null && isPrimitive(type)) {
      return false;
    }
    Value object = site.argument(1);
    Type shown = Type.object(type, false, Type.Nullness.MAYBE);
    if (type != null && (type.name().equals("java.lang.Object") || object.type().isWithin(shown))) {
      return Sites.give(site, object);
    }
    Trap trap = Sites.speculation(site);
    if (trap == null) {
      return false;
    }
    Builder builder = site.builder();
    Value isNull = builder.compare(Condition.EQ, object, 0);
    Value passes = builder.op(Op.OR, isNull, instanceTest(site, object));
    return Sites.give(site, builder.guard(passes, trap, site.state(), object, shown));
  }

  private static boolean isAssignable(CallSite site) {
    // c.isAssignableFrom(x.getClass()) is c.isInstance(x).
    if (site.argument(1).unrefined() instanceof Instruction source && source.op() == Op.CLASS_OF) {
      return Sites.give(site, instanceTest(site, source.operand(0)));
    }
    JavaClass to = Sites.constantClass(site, 0);
    JavaClass from = Sites.constantClass(site, 1);
    if (to == null || from == null) {
      return false;
    }
    boolean assignable = to.equals(from) || (!isPrimitive(from) && from.isSubtypeOf(to));
    return Sites.give(site, site.builder().bool(assignable));
  }

  private static boolean allocate(CallSite site) {
    JavaClass type = Sites.constantClass(site, 1);
    if (type == null
        || isPrimitive(type)
        || !type.isInstantiable()
        || !type.isInitialized()
        || type.name().equals(CLASS)) {
      return false;
    }
    return Sites.give(site, site.builder().emit(Op.NEW, Type.exactly(type), type, site.state()));
  }

  /** Leads from a class to another, or to none. */
  private interface Relation {
    @Nullable JavaClass of(JavaClass type);
  }
}
