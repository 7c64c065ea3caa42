package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Context;

/** Making, measuring and indexing arrays. */
final class ArrayIntrinsics {
  private static final String ARRAY = "java.lang.reflect.Array";
  private static final String PRECONDITIONS = "jdk.internal.util.Preconditions";
  private static final String ALLOCATOR = "(Ljava/lang/Class;I)Ljava/lang/Object;";
  private static final int MAX_DIMENSIONS = 255;

  private ArrayIntrinsics() {}

  static void addTo(Table table) {
    Intrinsic allocate = ArrayIntrinsics::allocate;
    table.add(ARRAY, "newInstance", ALLOCATOR, allocate);
    table.add(ARRAY, "newArray", ALLOCATOR, allocate);
    table.add(UnsafeIntrinsics.UNSAFE, "allocateUninitializedArray0", ALLOCATOR, allocate);
    table.add(ARRAY, "getLength", "(Ljava/lang/Object;)I", ArrayIntrinsics::length);
    Intrinsic checkIndex = (site, _) -> checkIndex(site);
    table.add(PRECONDITIONS, "checkIndex", "(IILjava/util/function/BiFunction;)I", checkIndex);
    table.add(PRECONDITIONS, "checkIndex", "(JJLjava/util/function/BiFunction;)J", checkIndex);
  }

  /** The last two arguments are the class of the elements and the length. */
  private static boolean allocate(CallSite site, Context context) {
    int last = site.method().parameters().size() - 1;
    JavaClass element = Sites.constantClass(site, last - 1);
    if (element == null
        ? !Sites.hasRoutine(site, context, Routine.NEW_ARRAY)
        : !canBeElement(element)) {
      return false;
    }
    SlowPath slow = new SlowPath(site);
    Value length = slow.length(site.argument(last));
    slow.finish(
        element == null
            ? slow.made(Routine.NEW_ARRAY, Type.REF, slow.present(site.argument(last - 1)), length)
            : allocate(site, element.array(), length));
    return true;
  }

  /** A new array, whose length is known not to be negative. */
  static Value allocate(CallSite site, JavaClass type, Value length) {
    return site.builder().emit(Op.NEW_ARRAY, Type.exactly(type), type, site.state(), length);
  }

  private static boolean canBeElement(JavaClass element) {
    int dimensions = 0;
    for (JavaClass inner = element; inner != null; inner = inner.component()) {
      dimensions++;
    }
    return element.storage() != Storage.VOID && dimensions <= MAX_DIMENSIONS;
  }

  private static boolean length(CallSite site, Context context) {
    JavaClass bound = site.argument(0).type().bound();
    if (bound == null || !bound.isArray()) {
      return RoutineCall.build(
          site,
          context,
          Routine.ANY_LENGTH,
          call -> call.slow.length(call.pass(call.present(0)).run()));
    }
    SlowPath slow = new SlowPath(site);
    slow.finish(Sites.length(site, slow.present(site.argument(0))));
    return true;
  }

  /**
   * 0 <= index < length is one unsigned comparison, once the length is known not to be negative.
   */
  private static boolean checkIndex(CallSite site) {
    Value index = site.argument(0);
    Value length = site.argument(1);
    long greatest = length.type().max();
    Trap trap = greatest > 0 ? Sites.speculation(site) : null;
    if (trap == null) {
      return false;
    }
    Builder builder = site.builder();
    Kind kind = index.kind();
    if (length.type().min() < 0) {
      Value isLength = builder.compare(Condition.GE, length, 0);
      length = builder.guard(isLength, trap, site.state(), length, Type.range(kind, 0, greatest));
    }
    Value inRange = builder.compare(Condition.ULT, index, length);
    return Sites.give(
        site, builder.guard(inRange, trap, site.state(), index, Type.range(kind, 0, greatest - 1)));
  }
}
