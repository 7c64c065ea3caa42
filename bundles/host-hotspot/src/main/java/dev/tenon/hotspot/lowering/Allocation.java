package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.hotspot.model.VmClass;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * New objects: cut from the thread's allocation buffer and cleared in line, or else asked of the
 * VM.
 *
 * <p>The VM answers null when it is out of memory. The interpreter then tries once more, and
 * throws.
 */
final class Allocation {
  /** The alias class of an object's memory before it is an object. */
  private static final String RAW = "new";

  /** Up to this size an object is cleared without a loop. */
  private static final int UNROLLED_BYTES = Zeroing.MOST_BYTES;

  /** What one round of the loop clears. The last may reach this far into the buffer's free part. */
  private static final int STEP_BYTES = 32;

  /** Beyond this size the VM clears an array faster than the loop does. */
  private static final int INLINE_BYTES = 4096;

  private final Memory memory;
  private final Detours detours;
  private final Zeroing zeroing;
  private final OpenSessions sessions;
  private final Builder builder;
  private final Layout layout;

  Allocation(Memory memory, Detours detours, Zeroing zeroing, OpenSessions sessions) {
    this.memory = memory;
    this.detours = detours;
    this.zeroing = zeroing;
    this.sessions = sessions;
    this.builder = memory.builder;
    this.layout = memory.layout;
  }

  Value instance(Instruction java) {
    VmClass type = java.attribute(VmClass.class);
    Join object = new Join(builder);
    int size = type.objectType().instanceSize(); // Negative if only the VM may allocate it.
    if (size > 0) {
      Block slow = builder.function().newBlock();
      object.arrive(fromBuffer(java, type, builder.i64(size), null, slow));
      builder.at(slow);
    }
    object.arrive(fromVm("JVMCIRuntime::new_instance_or_null", java, memory.klass(type)));
    return published(java, object.finishWithValue());
  }

  Value array(Instruction java) {
    VmClass type = java.attribute(VmClass.class);
    Storage element = Objects.requireNonNull(type.component()).storage();
    Value length = java.operand(0);
    Join object = new Join(builder);
    Block slow = builder.function().newBlock();
    builder.leaveIf(isLarge(length, element), 0.001, slow);
    object.arrive(fromBuffer(java, type, size(length, element), length, slow));
    builder.at(slow);
    object.arrive(fromVm("JVMCIRuntime::new_array_or_null", java, memory.klass(type), length));
    return published(java, object.finishWithValue());
  }

  private Value isLarge(Value length, Storage element) {
    return builder.compare(Condition.UGT, length, INLINE_BYTES >> layout.scale(element));
  }

  private Value size(Value length, Storage element) {
    int overhead = layout.arrayBase(element) + layout.alignment - 1;
    Value bytes = builder.op(Op.ADD, memory.scaled(length, element), overhead);
    return builder.op(Op.AND, bytes, -layout.alignment);
  }

  /**
   * Lowers a copy into an array that was left uncleared for it. What the copy will not reach is
   * cleared before it, and everything after it if it gives up.
   */
  Value copyIntoNew(Instruction java, ArrayCopy arrayCopy) {
    Value array = java.operand(2);
    Instruction allocation = zeroing.allocationFor(java);
    Value count = java.operand(4);
    Value length = allocation.operand(0);
    if (count.unrefined() != length.unrefined()) {
      Join cleared = new Join(builder);
      cleared.arriveIf(builder.compare(Condition.UGE, count, length), 0.5, null);
      clearFrom(array, allocation, count);
      cleared.arrive(null);
      cleared.finish();
    }
    Block refused = builder.function().newBlock();
    Join copied = new Join(builder);
    arrayCopy.copy(java, refused);
    // Each path has its own fence, so that nothing stands between their meeting and the next test.
    builder.opWith(Op.FENCE, Ordering.STORE_STORE);
    copied.arrive(builder.bool(true));
    builder.at(refused);
    clearFrom(array, allocation, builder.i32(0));
    builder.opWith(Op.FENCE, Ordering.STORE_STORE);
    copied.arrive(builder.bool(false));
    return copied.finishWithValue();
  }

  /**
   * Clears whole words, from the one that holds this element. The VM has cleared a large array
   * already.
   */
  private void clearFrom(Value array, Instruction allocation, Value index) {
    Storage element =
        Objects.requireNonNull(allocation.attribute(VmClass.class).component()).storage();
    int base = layout.arrayBase(element);
    Value length = allocation.operand(0);
    Join done = new Join(builder);
    done.arriveIf(isLarge(length, element), 0.001, null);
    Value offset = builder.op(Op.ADD, memory.scaled(index, element), base);
    // Elements that share a word with the header were cleared with it.
    int afterHeader = (base + Long.BYTES - 1) & -Long.BYTES;
    Value aligned = builder.op(Op.AND, offset, -Long.BYTES);
    Value first = afterHeader == base ? aligned : builder.op(Op.MAX, aligned, afterHeader);
    Value end = size(length, element);
    Block loop = builder.function().newBlock();
    Value at = loop.addParameter(Type.I64);
    builder.jump(loop, first);
    builder.at(loop);
    done.arriveIf(builder.compare(Condition.GE, at, end), 0.5, null);
    Access word = Access.plain(Storage.LONG, 0, Access.element(element));
    memory.store(word, array, at, builder.i64(0));
    builder.jump(loop, builder.op(Op.ADD, at, Long.BYTES));
    done.finish();
  }

  Value multiArray(Instruction java) {
    int rank = java.operandCount();
    FrameArea area = new FrameArea("dimensions" + rank, (rank + 1) / 2 * Long.BYTES);
    Value lengths = builder.opWith(Op.FRAME_ADDRESS, area);
    for (int i = 0; i < rank; i++) {
      memory.store(Storage.INT, lengths, i * Integer.BYTES, Memory.FRAME, java.operand(i));
    }
    Value klass = memory.klass(java.attribute(VmClass.class));
    String function = "JVMCIRuntime::new_multi_array_or_null";
    return published(java, fromVm(function, java, klass, builder.i32(rank), lengths));
  }

  /**
   * Registers an object whose class has a finalizer. When the interpreter resumes at this state, it
   * returns without registering the object again.
   */
  void registerFinalizer(Value object, FrameState state) {
    int flagsOffset = layout.vm.offset("Klass::_misc_flags._flags");
    Value flags = memory.load(Storage.BYTE, memory.klass(object), flagsOffset, Memory.METADATA);
    Value has = builder.op(Op.AND, flags, layout.vm.constant("KlassFlags::_misc_has_finalizer"));
    Join done = new Join(builder);
    done.arriveIf(builder.compare(Condition.EQ, has, 0), 0.999, null);
    memory.call(
        "SharedRuntime::register_finalizer", NativeCallee.Route.RUNTIME, Type.VOID, state, object);
    Value exception = memory.takePendingException(Type.REF);
    done.arriveIf(builder.compare(Condition.EQ, exception, 0), 1 - Builder.RARE, null);
    builder.deoptimize(new Trap(Trap.Reason.EXCEPTION, null), state.throwing(exception));
    done.finish();
  }

  private Value fromBuffer(
      Instruction java, VmClass type, Value size, @Nullable Value length, Block slow) {
    detours.mayLeaveFor(slow);
    boolean unrolled = size instanceof Constant known && known.bits() <= UNROLLED_BYTES;
    Value start = memory.load(Storage.LONG, memory.thread(), layout.tlabTop, Memory.THREAD);
    Value end = builder.op(Op.ADD, start, size);
    Value touched = unrolled ? end : builder.op(Op.ADD, end, STEP_BYTES);
    Value limit = memory.load(Storage.LONG, memory.thread(), layout.tlabEnd, Memory.THREAD);
    builder.leaveIf(builder.compare(Condition.UGT, touched, limit), Builder.RARE, slow);
    memory.store(Storage.LONG, memory.thread(), layout.tlabTop, Memory.THREAD, end);

    if (zeroing.isLeftToCopy(java)) {
      // A copy leaves the padding alone. This comes first, since an empty array ends in its header.
      memory.store(Storage.LONG, end, -Long.BYTES, RAW, builder.i64(0));
      writeHeader(java, start, type, length);
    } else if (unrolled) {
      int written = writeHeader(java, start, type, length);
      for (int offset = written; offset < ((Constant) size).asInt(); offset += Long.BYTES) {
        clear(java, start, offset, Storage.LONG);
      }
    } else {
      clearInLoop(builder.op(Op.ADD, start, writeHeader(java, start, type, length)), end);
    }
    return builder.emit(Op.OBJECT_AT, java.type(), null, null, start);
  }

  private void clearInLoop(Value from, Value end) {
    Block loop = builder.function().newBlock();
    Value at = loop.addParameter(Type.I64);
    builder.jump(loop, from);
    builder.at(loop);
    for (int offset = 0; offset < STEP_BYTES; offset += Long.BYTES) {
      memory.store(Storage.LONG, at, offset, RAW, builder.i64(0));
    }
    Value next = builder.op(Op.ADD, at, STEP_BYTES);
    builder.leaveIf(builder.compare(Condition.ULT, next, end), 0.6, loop, next);
  }

  /** Writes whole words, with zero where the header leaves a gap, and says how many bytes. */
  private int writeHeader(Instruction java, Value start, VmClass type, @Nullable Value length) {
    Constant word = memory.classWord(type);
    long mark = type.objectType().prototypeMarkWord(); // JVMCI leaves out a compact header's class.
    mark |= layout.compactHeaders ? word.bits() << layout.markClassShift : 0;
    memory.store(Storage.LONG, start, 0, RAW, builder.i64(mark));
    int written = Long.BYTES;
    if (!layout.compactHeaders) {
      memory.store(layout.narrowClasses ? Storage.INT : Storage.LONG, start, written, RAW, word);
      written += word.kind().bits() / Byte.SIZE;
    }
    if (length != null) {
      memory.store(Storage.INT, start, layout.arrayLength, RAW, length);
      written += Integer.BYTES;
    }
    if (written % Long.BYTES != 0) {
      clear(java, start, written, Storage.INT);
      written += Integer.BYTES;
    }
    return written;
  }

  private void clear(Instruction java, Value start, int offset, Storage width) {
    if (!zeroing.isFilled(java, offset, width.bytes())) {
      memory.store(width, start, offset, RAW, builder.constant(Kind.of(width), 0));
    }
  }

  private Value fromVm(String function, Instruction java, Value... arguments) {
    FrameState state = java.requiredState();
    Value object = memory.call(function, NativeCallee.Route.RUNTIME, Type.REF, state, arguments);
    Trap exhausted = new Trap(Trap.Reason.OUT_OF_MEMORY, null);
    Value usable = sessions.andStillOpen(builder.compare(Condition.NE, object, 0), java, memory);
    return builder.guard(usable, exhausted, state, object, java.type());
  }

  /** No other thread may see the object before its header. */
  private Value published(Instruction java, Value object) {
    if (!zeroing.hasFenceFor(java)) {
      builder.opWith(Op.FENCE, Ordering.STORE_STORE);
    }
    return object;
  }
}
