package dev.tenon.hotspot.lowering;

import dev.tenon.analysis.internal.ElementAccesses;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.model.VmClass;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import org.jspecify.annotations.Nullable;

/** The vocabulary that all families share: loads, stores, headers, the thread, and VM calls. */
final class Memory {
  /** The alias class of the VM's per-thread data. */
  static final String THREAD = "thread";

  /** The alias class of the VM's class metadata. */
  static final String METADATA = "metadata";

  /** The alias class of objects' mark words. */
  static final String MARK = "mark";

  /** The alias class of frame areas. */
  static final String FRAME = "frame";

  final Builder builder;
  final Layout layout;

  Memory(Builder builder, Layout layout) {
    this.builder = builder;
    this.layout = layout;
  }

  Value thread() {
    return builder.op(Op.THREAD);
  }

  Value load(Storage storage, Value base, int offset, String alias) {
    return load(Access.plain(storage, offset, alias), base, builder.i64(0), Type.of(storage));
  }

  Value load(Storage storage, Value base, Value index, int offset, String alias) {
    return load(Access.plain(storage, offset, alias), base, index, Type.of(storage));
  }

  Value load(Access access, Value base, Value index, Type type) {
    return builder.emit(Op.LOAD, type, access, null, base, index);
  }

  void store(Storage storage, Value base, int offset, String alias, Value value) {
    store(Access.plain(storage, offset, alias), base, builder.i64(0), value);
  }

  void store(Access access, Value base, Value index, Value value) {
    builder.opWith(Op.STORE, access, base, index, value);
  }

  /** The object in an {@code OopHandle} at an offset from the base. */
  Value throughHandle(Value base, int offset, String alias, Type type) {
    Value handle = load(Storage.LONG, base, offset, alias);
    return load(Access.plain(Storage.REF, 0, alias), handle, builder.i64(0), type);
  }

  /** A value as the heap keeps it. */
  Value encode(Value value) {
    return value.kind() == Kind.REF && layout.compression != null
        ? builder.emit(
            Op.COMPRESS, value.type().withKind(Kind.NARROW), layout.compression, null, value)
        : value;
  }

  /** The type of the heap's form of a value of this type. */
  Type encoded(Type type) {
    return type.kind() == Kind.REF && layout.compression != null
        ? type.withKind(Kind.NARROW)
        : type;
  }

  /** The value that something read from the heap stands for. */
  Value decode(Value value) {
    return value.kind() == Kind.NARROW
        ? builder.emit(
            Op.DECOMPRESS, value.type().withKind(Kind.REF), layout.compression, null, value)
        : value;
  }

  Value length(Value array, Type type) {
    Access length = Access.plain(Storage.INT, layout.arrayLength, Access.IMMUTABLE);
    return load(length, array, builder.i64(0), type.intersection(Type.LENGTH));
  }

  /** The distance in bytes from an array's first element to one whose index is not negative. */
  Value scaled(Value index, Storage element) {
    return ElementAccesses.scaled(builder, index, layout.onHeap(element).bytes());
  }

  /** The raw address of an element, which is good until the next safepoint. */
  Value elementAddress(Value array, Value index, Storage element) {
    Value offset = builder.op(Op.ADD, scaled(index, element), layout.arrayBase(element));
    return builder.op(Op.ADD, builder.op(Op.ADDRESS_OF, array), offset);
  }

  /** The low bits of an element's address as of now, which are no pointer. */
  Value place(Value array, Value index, Storage element) {
    return builder.op(Op.TRUNC, elementAddress(array, index, element));
  }

  /** What an object's header says about its class, for comparing with other such words. */
  Value classWord(Value object) {
    if (layout.compactHeaders) {
      // Locking and hashing rewrite the mark word, but never the bits that are kept here.
      Value mark = load(Storage.LONG, object, 0, Access.IMMUTABLE);
      return builder.op(Op.TRUNC, builder.op(Op.USHR, mark, layout.markClassShift));
    }
    Storage storage = layout.narrowClasses ? Storage.INT : Storage.LONG;
    return load(storage, object, layout.classWord, Access.IMMUTABLE);
  }

  /** The class word of this class's instances. */
  Constant classWord(VmClass type) {
    return layout.narrowClasses
        ? builder.i32((int) ((type.pointer() - layout.classBase) >>> layout.classShift))
        : klass(type);
  }

  /** The address of an object's {@code Klass}. */
  Value klass(Value object) {
    Value word = classWord(object);
    if (!layout.narrowClasses) {
      return word;
    }
    Value distance = builder.op(Op.SHL, builder.op(Op.ZEXT, word), layout.classShift);
    return builder.op(Op.ADD, distance, layout.classBase);
  }

  Constant klass(VmClass type) {
    return builder.i64(type.pointer());
  }

  /** The address of the {@code Klass} that a class object stands for; zero for a primitive. */
  Value klassBehind(Value mirror) {
    return load(
        Storage.LONG, mirror, (int) layout.vm.value("java_lang_Class::_klass_offset"), METADATA);
  }

  /** Reads and clears the exception that a call into the VM has left. */
  Value takePendingException(Type type) {
    return takeFromThread(layout.vm.offset("ThreadShadow::_pending_exception"), type);
  }

  /** Reads and clears a reference field of the thread. */
  Value takeFromThread(int offset, Type type) {
    Value object = load(Access.plain(Storage.REF, offset, THREAD), thread(), builder.i64(0), type);
    store(Storage.LONG, thread(), offset, THREAD, builder.i64(0));
    return object;
  }

  /** Calls a C function of the VM that reaches no safepoint. */
  Value callLeaf(String function, Type result, Value... arguments) {
    return call(function, NativeCallee.Route.LEAF, result, null, arguments);
  }

  /** Calls the generated stub whose address a static field of the VM holds. */
  Value callStub(String field, Type result, Value... arguments) {
    long address = layout.vm.value(field);
    boolean near = address >= layout.codeStart && address < layout.codeEnd;
    NativeCallee stub =
        new NativeCallee(field, address, near ? NativeCallee.Route.BLOB : NativeCallee.Route.LEAF);
    return builder.append(Op.CALL, result, stub, null, arguments);
  }

  Value call(
      String function,
      NativeCallee.Route route,
      Type result,
      @Nullable FrameState state,
      Value... arguments) {
    NativeCallee callee = new NativeCallee(function, layout.vm.address(function), route);
    return builder.append(Op.CALL, result, callee, state, arguments);
  }
}
