package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.function.UnaryOperator;

/**
 * Clones and arrays whose class is only known at run time. They are cut from the thread's buffer,
 * with no safepoint; where that will not do, the result is null. What is in the buffer is young and
 * new to any marking, so the references in a clone need no barriers.
 *
 * <p>A {@code Klass} has a <em>layout helper</em>: the size of an instance, or a negative word that
 * holds the sizes of an array's header and elements.
 */
final class DynamicAllocation {
  /** Beyond this size the VM is faster than a loop over words, even with the call. */
  private static final int INLINE_BYTES = 2048;

  private final Memory memory;
  private final Builder builder;
  private final Layout layout;
  private final VmCompilation compilation;
  private final Detours detours;

  DynamicAllocation(Memory memory, VmCompilation compilation, Detours detours) {
    this.memory = memory;
    this.builder = memory.builder;
    this.layout = memory.layout;
    this.compilation = compilation;
    this.detours = detours;
  }

  /** The VM withholds its flag from the cloneable classes that need more than a copy. */
  Value copy(Value object, Type type) {
    Block refused = builder.function().newBlock();
    Value klass = memory.klass(object);
    long plain = layout.vm.constant("KlassFlags::_misc_is_cloneable_fast");
    long finalized = layout.vm.constant("KlassFlags::_misc_has_finalizer");
    int flagsOffset = layout.vm.offset("Klass::_misc_flags._flags");
    Value flags = memory.load(Storage.BYTE, klass, flagsOffset, Memory.METADATA);
    Value relevant = builder.op(Op.AND, flags, plain | finalized);
    refuseIf(builder.compare(Condition.NE, relevant, plain), refused);

    Value helper = helperOf(klass);
    Block instance = builder.function().newBlock();
    builder.leaveIf(builder.compare(Condition.GE, helper, 0), 0.5, instance);
    Join sized = new Join(builder);
    // Not the immutable load of a length, which could be moved to where this is no array.
    Value length = memory.load(Storage.INT, object, layout.arrayLength, Access.ANY);
    sized.arrive(arraySize(helper, length));
    builder.at(instance);
    Value slow =
        builder.op(Op.AND, helper, layout.vm.constant("Klass::_lh_instance_slow_path_bit"));
    refuseIf(builder.compare(Condition.NE, slow, 0), refused);
    sized.arrive(builder.op(Op.ZEXT, helper));
    Value size = sized.finishWithValue();

    Value start = cut(size, refused);
    writeWords(start, size, at -> memory.load(Storage.LONG, object, at, 0, Access.ANY));
    return published(start, memory.classWord(object), type, refused);
  }

  /** The VM makes an array's class on first use. A negative length is refused as a large one. */
  Value array(Value elementMirror, Value length, Type type) {
    Block refused = builder.function().newBlock();
    int link = (int) layout.vm.value("java_lang_Class::_array_klass_offset");
    Access made = new Access(Storage.LONG, link, Memory.METADATA, Ordering.ACQUIRE);
    Value klass = memory.load(made, elementMirror, builder.i64(0), Type.I64);
    refuseIf(builder.compare(Condition.EQ, klass, 0), refused);
    Value size = arraySize(helperOf(klass), length);
    Value start = cut(size, refused);
    writeWords(start, size, _ -> builder.i64(0));
    Value word = klass;
    if (layout.narrowClasses) {
      Value distance = builder.op(Op.ADD, klass, -layout.classBase);
      word = builder.op(Op.TRUNC, builder.op(Op.USHR, distance, layout.classShift));
    }
    if (!layout.compactHeaders) {
      Storage storage = layout.narrowClasses ? Storage.INT : Storage.LONG;
      memory.store(storage, start, layout.classWord, Access.ANY, word);
    }
    memory.store(Storage.INT, start, layout.arrayLength, Access.ANY, length);
    return published(start, word, type, refused);
  }

  private Value helperOf(Value klass) {
    int offset = layout.vm.offset("Klass::_layout_helper");
    return memory.load(Storage.INT, klass, offset, Memory.METADATA);
  }

  private Value arraySize(Value helper, Value length) {
    Value header = part(helper, "Klass::_lh_header_size_shift", "Klass::_lh_header_size_mask");
    Value scale =
        part(helper, "Klass::_lh_log2_element_size_shift", "Klass::_lh_log2_element_size_mask");
    Value elements = builder.op(Op.SHL, builder.op(Op.ZEXT, length), scale);
    Value size = builder.op(Op.ADD, elements, builder.op(Op.ZEXT, header));
    return builder.op(Op.AND, builder.op(Op.ADD, size, layout.alignment - 1), -layout.alignment);
  }

  private Value part(Value helper, String shift, String mask) {
    Value shifted = builder.op(Op.USHR, helper, layout.vm.constant(shift));
    return builder.op(Op.AND, shifted, layout.vm.constant(mask));
  }

  private Value cut(Value size, Block refused) {
    detours.mayLeaveFor(refused);
    builder.leaveIf(builder.compare(Condition.UGT, size, INLINE_BYTES), 0.001, refused);
    Value start = memory.load(Storage.LONG, memory.thread(), layout.tlabTop, Memory.THREAD);
    Value end = builder.op(Op.ADD, start, size);
    Value limit = memory.load(Storage.LONG, memory.thread(), layout.tlabEnd, Memory.THREAD);
    refuseIf(builder.compare(Condition.UGT, end, limit), refused);
    memory.store(Storage.LONG, memory.thread(), layout.tlabTop, Memory.THREAD, end);
    return start;
  }

  /** Writes every word. The mark word is among them, since an object may have no other. */
  private void writeWords(Value start, Value size, UnaryOperator<Value> wordAt) {
    Block loop = builder.function().newBlock();
    Value at = loop.addParameter(Type.I64);
    builder.jump(loop, builder.i64(0));
    builder.at(loop);
    memory.store(Access.plain(Storage.LONG, 0, Access.ANY), start, at, wordAt.apply(at));
    Value next = builder.op(Op.ADD, at, Long.BYTES);
    builder.leaveIf(builder.compare(Condition.LT, next, size), 0.8, loop, next);
  }

  /** Gives the object a mark word with no hash, lock or age, and meets the paths that refused. */
  private Value published(Value start, Value classWord, Type type, Block refused) {
    Value mark =
        builder.i64(compilation.wellKnown("java.lang.Object").objectType().prototypeMarkWord());
    if (layout.compactHeaders) {
      Value shifted = builder.op(Op.SHL, builder.op(Op.ZEXT, classWord), layout.markClassShift);
      mark = builder.op(Op.OR, shifted, mark);
    }
    memory.store(Storage.LONG, start, 0, Access.ANY, mark);
    Value object =
        builder.emit(Op.OBJECT_AT, type.withNullness(Type.Nullness.NEVER), null, null, start);
    builder.opWith(Op.FENCE, Ordering.STORE_STORE);
    Join result = new Join(builder);
    result.arrive(object);
    builder.at(refused);
    result.arrive(builder.constant(Kind.REF, 0));
    return result.finishWithValue();
  }

  private void refuseIf(Value condition, Block refused) {
    builder.leaveIf(condition, Builder.RARE, refused);
  }
}
