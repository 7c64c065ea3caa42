package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** Making, copying, measuring and indexing arrays. */
final class ArrayIntrinsics {
  private static final String ARRAY = "java.lang.reflect.Array";
  private static final String ARRAYS = "java.util.Arrays";
  private static final String UTF16 = "java.lang.StringUTF16";
  private static final String PRECONDITIONS = "jdk.internal.util.Preconditions";
  private static final String ALLOCATOR = "(Ljava/lang/Class;I)Ljava/lang/Object;";
  private static final int MAX_DIMENSIONS = 255;
  private static final Access CHAR = Access.plain(Storage.CHAR, 0, Access.ANY);

  private ArrayIntrinsics() {}

  static void addTo(Table table) {
    table.add(
        "java.lang.System",
        "arraycopy",
        "(Ljava/lang/Object;ILjava/lang/Object;II)V",
        (site, _) -> copy(site));
    table.add("java.lang.Object", "clone", "()Ljava/lang/Object;", (site, _) -> cloneArray(site));
    table.add(
        ARRAYS, "copyOf", "([Ljava/lang/Object;I)[Ljava/lang/Object;", (site, _) -> copyOf(site));
    table.add(
        ARRAYS,
        "copyOfRange",
        "([Ljava/lang/Object;II)[Ljava/lang/Object;",
        (site, _) -> copyOfRange(site));
    Intrinsic allocate = (site, _) -> allocate(site);
    table.add(ARRAY, "newInstance", ALLOCATOR, allocate);
    table.add(ARRAY, "newArray", ALLOCATOR, allocate);
    table.add(UnsafeIntrinsics.UNSAFE, "allocateUninitializedArray0", ALLOCATOR, allocate);
    table.add(ARRAY, "getLength", "(Ljava/lang/Object;)I", (site, _) -> length(site));
    Intrinsic checkIndex = (site, _) -> checkIndex(site);
    table.add(PRECONDITIONS, "checkIndex", "(IILjava/util/function/BiFunction;)I", checkIndex);
    table.add(PRECONDITIONS, "checkIndex", "(JJLjava/util/function/BiFunction;)J", checkIndex);
    Intrinsic accessChar = (site, _) -> accessChar(site);
    table.add(UTF16, "getChar", "([BI)C", accessChar);
    table.add(UTF16, "putChar", "([BII)V", accessChar);
  }

  private static boolean copy(CallSite site) {
    SlowPath slow = new SlowPath(site);
    slow.unless(site.builder().op(Op.ARRAY_COPY, site.arguments()));
    slow.finish(null);
    return true;
  }

  private static boolean copyOf(CallSite site) {
    JavaClass type = site.argument(0).type().bound();
    return duplicate(site, type, site.builder().i32(0), site.argument(1));
  }

  private static boolean copyOfRange(CallSite site) {
    return duplicate(site, site.argument(0).type().bound(), site.argument(1), site.argument(2));
  }

  private static boolean cloneArray(CallSite site) {
    return duplicate(site, Sites.receiverArray(site), site.builder().i32(0), null);
  }

  /**
   * Copies a range of the first argument into a new array, padded if need be. The fast path is for
   * an array of just the class that it is known by.
   *
   * @param end null for the array's own end
   */
  private static boolean duplicate(
      CallSite site, @Nullable JavaClass type, Value start, @Nullable Value end) {
    if (type == null || !type.isArray() || site.argument(0).type().isNull()) {
      return false;
    }
    Builder builder = site.builder();
    SlowPath slow = new SlowPath(site);
    slow.unless(builder.compare(Condition.NE, site.argument(0), 0));
    Value present = builder.refine(site.argument(0), Type.NON_NULL);
    slow.unless(builder.opWith(Op.HAS_CLASS, type, present));
    Value original = builder.refine(present, Type.exactly(type));
    Value size = builder.emit(Op.ARRAY_LENGTH, Type.LENGTH, null, null, original);
    Value wanted = builder.op(Op.SUB, end == null ? size : end, start);
    slow.unless(builder.compare(Condition.GE, wanted, 0));
    Value length = builder.refine(wanted, Type.LENGTH);
    Value copy = builder.emit(Op.NEW_ARRAY, Type.exactly(type), type, site.state(), length);
    Value count = builder.op(Op.MIN, builder.op(Op.SUB, size, start), wanted);
    slow.unless(builder.op(Op.ARRAY_COPY, original, start, copy, builder.i32(0), count));
    slow.finish(copy);
    return true;
  }

  /** The last two arguments are the class of the elements and the length. */
  private static boolean allocate(CallSite site) {
    int last = site.method().parameters().size() - 1;
    JavaClass element = Sites.constantClass(site, last - 1);
    if (element == null || !canBeElement(element)) {
      return false;
    }
    Builder builder = site.builder();
    SlowPath slow = new SlowPath(site);
    slow.unless(builder.compare(Condition.GE, site.argument(last), 0));
    Value length = builder.refine(site.argument(last), Type.LENGTH);
    JavaClass type = element.array();
    slow.finish(builder.emit(Op.NEW_ARRAY, Type.exactly(type), type, site.state(), length));
    return true;
  }

  private static boolean canBeElement(JavaClass element) {
    int dimensions = 0;
    for (JavaClass inner = element; inner != null; inner = inner.component()) {
      dimensions++;
    }
    return element.storage() != Storage.VOID && dimensions <= MAX_DIMENSIONS;
  }

  private static boolean length(CallSite site) {
    Value array = site.argument(0);
    JavaClass bound = array.type().bound();
    if (bound == null || !bound.isArray()) {
      return false;
    }
    Builder builder = site.builder();
    SlowPath slow = new SlowPath(site);
    slow.unless(builder.compare(Condition.NE, array, 0));
    Value present = builder.refine(array, Type.NON_NULL);
    slow.finish(builder.emit(Op.ARRAY_LENGTH, Type.LENGTH, null, null, present));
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

  /** Reads or writes a char of a byte array. The library's callers have checked the index. */
  private static boolean accessChar(CallSite site) {
    JavaField base =
        Sites.compilation(site).wellKnown(UnsafeIntrinsics.UNSAFE).field("ARRAY_BYTE_BASE_OFFSET");
    if (base == null || !(base.constantValue(null) instanceof Number start)) {
      return false;
    }
    Builder builder = site.builder();
    Value array = site.argument(0);
    Value scaled = builder.op(Op.SHL, builder.op(Op.SEXT, site.argument(1)), 1);
    Value offset = builder.op(Op.ADD, scaled, start.longValue());
    if (site.method().result() == Storage.VOID) {
      builder.opWith(Op.UNSAFE_SET, CHAR, array, offset, site.argument(2));
      return Sites.give(site, null);
    }
    return Sites.give(
        site, builder.emit(Op.UNSAFE_GET, Type.of(Storage.CHAR), CHAR, null, array, offset));
  }
}
