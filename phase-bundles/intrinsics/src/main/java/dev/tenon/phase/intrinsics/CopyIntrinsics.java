package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Context;
import org.jspecify.annotations.Nullable;

/**
 * Copies of arrays and objects. An array of a known class is a plain allocation, which later phases
 * see through. Any other clone is tried by a routine.
 */
final class CopyIntrinsics {
  private static final String ARRAYS = "java.util.Arrays";
  private static final String OBJECTS = "[Ljava/lang/Object;";
  private static final String CLASS = "Ljava/lang/Class;";

  private CopyIntrinsics() {}

  static void addTo(Table table) {
    table.add(
        "java.lang.System",
        "arraycopy",
        "(Ljava/lang/Object;ILjava/lang/Object;II)V",
        (site, _) -> copy(site));
    table.add("java.lang.Object", "clone", "()Ljava/lang/Object;", CopyIntrinsics::duplicate);
    table.add(
        ARRAYS,
        "copyOf",
        copier("I"),
        (site, _) -> copyAlike(site, site.builder().i32(0), site.argument(1)));
    table.add(
        ARRAYS,
        "copyOfRange",
        copier("II"),
        (site, _) -> copyAlike(site, site.argument(1), site.argument(2)));
    table.add(
        ARRAYS, "copyOf", copier("I" + CLASS), (site, _) -> copyAs(site, site.builder().i32(0), 1));
    table.add(
        ARRAYS,
        "copyOfRange",
        copier("II" + CLASS),
        (site, _) -> copyAs(site, site.argument(1), 2));
  }

  private static String copier(String otherParameters) {
    return String.join("", "(", OBJECTS, otherParameters, ")", OBJECTS);
  }

  private static boolean copy(CallSite site) {
    SlowPath slow = new SlowPath(site);
    slow.copy(site.arguments());
    slow.finish(null);
    return true;
  }

  private static boolean duplicate(CallSite site, Context context) {
    Value original = site.argument(0);
    JavaClass array = Sites.receiverArray(site);
    boolean routine = Sites.compilation(site).provides(Routine.CLONE);
    if (array != null && (original.type().exact() || array.isLeaf() || !routine)) {
      return copyAlike(site, array, site.builder().i32(0), null);
    }
    if (!Sites.hasRoutine(site, context, Routine.CLONE)) {
      return false;
    }
    SlowPath slow = new SlowPath(site);
    slow.finish(slow.made(Routine.CLONE, original.type(), original));
    return true;
  }

  private static boolean copyAlike(CallSite site, Value start, Value end) {
    return copyAlike(site, site.argument(0).type().bound(), start, end);
  }

  /** The fast path is for an array of just the class that it is known by. */
  private static boolean copyAlike(
      CallSite site, @Nullable JavaClass type, Value start, @Nullable Value end) {
    if (type == null || !type.isArray() || site.argument(0).type().isNull()) {
      return false;
    }
    Builder builder = site.builder();
    SlowPath slow = new SlowPath(site);
    Value present = slow.present(site.argument(0));
    slow.unless(builder.opWith(Op.HAS_CLASS, type, present));
    Value original = builder.refine(present, Type.exactly(type));
    Value length =
        slow.length(builder.op(Op.SUB, end == null ? Sites.length(site, original) : end, start));
    return fill(site, slow, original, start, ArrayIntrinsics.allocate(site, type, length), length);
  }

  /** The end of the range is the argument with this index, and the copy's class is the next. */
  private static boolean copyAs(CallSite site, Value start, int end) {
    JavaClass type = Sites.constantClass(site, end + 1);
    JavaClass element = type == null ? null : type.component();
    if (element == null || element.storage() != Storage.REF) {
      return false;
    }
    SlowPath slow = new SlowPath(site);
    Value original = slow.present(site.argument(0));
    Value length = slow.length(site.builder().op(Op.SUB, site.argument(end), start));
    return fill(
        site,
        slow,
        original,
        start,
        ArrayIntrinsics.allocate(site, element.array(), length),
        length);
  }

  /** Copies what the original has from the start on, as far as there is room, and ends the call. */
  private static boolean fill(
      CallSite site, SlowPath slow, Value original, Value start, Value copy, Value length) {
    Builder builder = site.builder();
    Value rest = builder.op(Op.SUB, Sites.length(site, original), start);
    slow.copy(original, start, copy, builder.i32(0), builder.op(Op.MIN, rest, length));
    slow.finish(copy);
    return true;
  }
}
