package dev.tenon.phase.intrinsics;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The accesses, atomic updates, fences and bulk moves of {@code jdk.internal.misc.Unsafe}.
 *
 * <p>After the receiver come an object or null, an offset, and the values. An access may overlap
 * any other, unless it is known to be one of a field. Every atomic update is built in its strongest
 * form, which the weaker ones allow. The machine is assumed to take unaligned plain accesses. The
 * library's own code builds the updates of other widths from these.
 */
final class UnsafeIntrinsics {
  static final String UNSAFE = "jdk.internal.misc.Unsafe";

  private static final String OBJECT = "Ljava/lang/Object;";

  private final Table table;
  private final Storage storage;

  /** The type as the methods' names spell it. */
  private final String type;

  private final String descriptor;

  private UnsafeIntrinsics(Table table, Storage storage, String type) {
    this.table = table;
    this.storage = storage;
    this.type = type;
    this.descriptor = storage == Storage.REF ? OBJECT : String.valueOf(storage.letter());
  }

  static void addTo(Table table) {
    new UnsafeIntrinsics(table, Storage.BOOLEAN, "Boolean").accesses();
    new UnsafeIntrinsics(table, Storage.BYTE, "Byte").accesses();
    new UnsafeIntrinsics(table, Storage.CHAR, "Char").accesses().unaligned();
    new UnsafeIntrinsics(table, Storage.SHORT, "Short").accesses().unaligned();
    new UnsafeIntrinsics(table, Storage.INT, "Int").accesses().unaligned().atomics();
    new UnsafeIntrinsics(table, Storage.LONG, "Long").accesses().unaligned().atomics();
    new UnsafeIntrinsics(table, Storage.FLOAT, "Float").accesses();
    new UnsafeIntrinsics(table, Storage.DOUBLE, "Double").accesses();
    new UnsafeIntrinsics(table, Storage.REF, "Reference").accesses().atomics();
    table.add(UNSAFE, "loadFence", "()V", fence(Ordering.ACQUIRE));
    table.add(UNSAFE, "storeFence", "()V", fence(Ordering.RELEASE));
    table.add(UNSAFE, "fullFence", "()V", fence(Ordering.VOLATILE));
    table.add(UNSAFE, "storeStoreFence", "()V", fence(Ordering.STORE_STORE));
    table.add(
        UNSAFE,
        "copyMemory0",
        "(Ljava/lang/Object;JLjava/lang/Object;JJ)V",
        Routine.COPY_MEMORY,
        call -> call.passArguments(1, 5).run());
    table.add(
        UNSAFE,
        "setMemory0",
        "(Ljava/lang/Object;JJB)V",
        Routine.SET_MEMORY,
        call ->
            call.require(Condition.ULE, call.argument(3), Integer.MAX_VALUE)
                .passArguments(1, 4)
                .run());
  }

  private UnsafeIntrinsics accesses() {
    addPair("", Ordering.PLAIN);
    addPair("Opaque", Ordering.OPAQUE);
    addPair("Volatile", Ordering.VOLATILE);
    add("get", "Acquire", 0, descriptor, get(access(Ordering.ACQUIRE)));
    add("put", "Release", 1, "V", put(access(Ordering.RELEASE)));
    return this;
  }

  private UnsafeIntrinsics unaligned() {
    addPair("Unaligned", Ordering.PLAIN);
    return this;
  }

  private void atomics() {
    Access access = access(Ordering.VOLATILE);
    Intrinsic compareAndSet = compareAndSet(access);
    add("compareAndSet", "", 2, "Z", compareAndSet);
    add("weakCompareAndSet", "Plain", 2, "Z", compareAndSet);
    for (String mode : List.of("", "Acquire", "Release")) {
      add("weakCompareAndSet", mode, 2, "Z", compareAndSet);
      add("compareAndExchange", mode, 2, descriptor, update(Op.UNSAFE_CAS, access));
      add("getAndSet", mode, 1, descriptor, update(Op.UNSAFE_SWAP, access));
      if (storage != Storage.REF) {
        add("getAndAdd", mode, 1, descriptor, update(Op.UNSAFE_ADD, access));
      }
    }
  }

  private void addPair(String mode, Ordering ordering) {
    add("get", mode, 0, descriptor, get(access(ordering)));
    add("put", mode, 1, "V", put(access(ordering)));
  }

  private void add(String verb, String mode, int values, String result, Intrinsic intrinsic) {
    table.add(
        UNSAFE,
        String.join("", verb, type, mode),
        String.join("", "(", OBJECT, "J", descriptor.repeat(values), ")", result),
        intrinsic);
  }

  private Access access(Ordering ordering) {
    return new Access(storage, 0, Access.ANY, ordering);
  }

  private static Value[] operands(CallSite site) {
    Value[] arguments = site.arguments();
    return Arrays.copyOfRange(arguments, 1, arguments.length);
  }

  /** The field that the call accesses just as the bytecodes for fields would, if it is known. */
  private static @Nullable JavaField fieldOf(CallSite site, Access access) {
    JavaField field = fieldAt(site);
    return field != null
            && field.storage() == access.storage()
            && access.ordering() == (field.isVolatile() ? Ordering.VOLATILE : Ordering.PLAIN)
        ? field
        : null;
  }

  private static @Nullable JavaField fieldAt(CallSite site) {
    JavaClass holder = holderOf(site);
    return holder != null && site.argument(2) instanceof Constant offset
        ? holder.fieldAt(offset.bits())
        : null;
  }

  /** With null for an object, the offset would be an address. */
  private static @Nullable JavaClass holderOf(CallSite site) {
    Type object = site.argument(1).type();
    return object.isNonNull() ? object.bound() : null;
  }

  /** The class that the field or the array's elements are declared with, which all code trusts. */
  private static @Nullable JavaClass declaredAt(CallSite site) {
    JavaClass holder = holderOf(site);
    JavaField field = holder == null || holder.isArray() ? null : fieldAt(site);
    JavaClass declared = field != null ? field.type() : holder == null ? null : holder.component();
    return declared != null && declared.storage() == Storage.REF ? declared : null;
  }

  private static Intrinsic get(Access access) {
    return (site, _) -> {
      Builder builder = site.builder();
      JavaField field = fieldOf(site, access);
      Type type = Type.declared(access.storage(), declaredAt(site));
      Value value =
          field == null
              ? builder.emit(Op.UNSAFE_GET, type, access, null, operands(site))
              : builder.emit(Op.FIELD_GET, type, field, null, site.argument(1));
      // Memory may hold any byte, and all but zero mean true.
      boolean isBoolean = access.storage() == Storage.BOOLEAN;
      return Sites.give(site, isBoolean ? builder.compare(Condition.NE, value, 0) : value);
    };
  }

  private static Intrinsic put(Access access) {
    return (site, _) -> {
      Value[] operands = operands(site);
      if (access.storage() == Storage.BOOLEAN) {
        operands[2] = site.builder().op(Op.AND, operands[2], 1);
      }
      JavaField field = fieldOf(site, access);
      if (field == null || field.isFinal() || field.isStable()) {
        site.builder().opWith(Op.UNSAFE_SET, access, operands);
      } else {
        site.builder().opWith(Op.FIELD_SET, field, operands[0], operands[2]);
      }
      return Sites.give(site, null);
    };
  }

  private static Intrinsic update(Op op, Access access) {
    return (site, _) -> Sites.give(site, site.builder().opWith(op, access, operands(site)));
  }

  private static Intrinsic compareAndSet(Access access) {
    return (site, _) -> {
      Value found = site.builder().opWith(Op.UNSAFE_CAS, access, operands(site));
      return Sites.give(site, site.builder().compare(Condition.EQ, found, site.argument(3)));
    };
  }

  private static Intrinsic fence(Ordering ordering) {
    return (site, _) -> {
      site.builder().opWith(Op.FENCE, ordering);
      return Sites.give(site, null);
    };
  }
}
