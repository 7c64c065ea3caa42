package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.model.VmClass;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Subtype tests and other questions to a class.
 *
 * <p>A {@code Klass} lists its first few superclasses in a display, one at each depth. Interfaces
 * and deeper classes are <em>secondary</em>: they stand in an array that is ordered as a hash table
 * with 64 slots, of which a bitmap tells the occupied ones.
 */
final class TypeTests {
  private final Memory memory;
  private final Builder builder;
  private final Layout layout;

  TypeTests(Memory memory) {
    this.memory = memory;
    this.builder = memory.builder;
    this.layout = memory.layout;
  }

  Value hasClass(Value object, VmClass type) {
    return builder.compare(Condition.EQ, memory.classWord(object), memory.classWord(type));
  }

  /** Whether the instruction compares the classes of two objects, which their headers can tell. */
  static boolean comparesClasses(Instruction instruction) {
    return instruction.op() == Op.CMP
        && instruction.operand(0).kind() == Kind.REF
        && objectBehind(instruction.operand(0)) != null
        && objectBehind(instruction.operand(1)) != null;
  }

  private static @Nullable Value objectBehind(Value mirror) {
    return mirror.unrefined() instanceof Instruction source && source.op() == Op.CLASS_OF
        ? source.operand(0)
        : null;
  }

  Value compareClasses(Instruction java) {
    return builder.compare(
        java.attribute(Condition.class),
        memory.classWord(Objects.requireNonNull(objectBehind(java.operand(0)))),
        memory.classWord(Objects.requireNonNull(objectBehind(java.operand(1)))));
  }

  Value instanceOf(Value object, VmClass type) {
    Join answer = new Join(builder);
    testClass(unlessNull(object, false, answer), type, answer);
    return answer.finishWithValue();
  }

  Value canStore(Value array, Value value) {
    Join answer = new Join(builder);
    Value object = unlessNull(value, true, answer);
    JavaClass bound = array.type().bound();
    if (array.type().exact() && bound != null && bound.component() instanceof VmClass element) {
      testClass(object, element, answer);
    } else {
      if (bound != null && bound.component() instanceof VmClass element && isObject(element)) {
        answer.arriveIf(hasClass(array, (VmClass) bound), 0.7, builder.bool(true));
      }
      Value wanted = metadata(memory.klass(array), layout.elementClass);
      testKlass(memory.klass(object), wanted, answer);
    }
    return answer.finishWithValue();
  }

  private static boolean isObject(JavaClass type) {
    return type.superclass() == null && !type.isInterface();
  }

  Value isInstance(Value mirror, Value value) {
    Join answer = new Join(builder);
    Value object = unlessNull(value, false, answer);
    Value wanted = memory.klassBehind(mirror);
    // A primitive type has no Klass.
    answer.arriveIf(builder.compare(Condition.EQ, wanted, 0), 0.01, builder.bool(false));
    testKlass(memory.klass(object), builder.refine(wanted, Type.I64), answer);
    return answer.finishWithValue();
  }

  Value isInitialized(VmClass type) {
    Value klass = memory.klass(type);
    int stateOffset = layout.vm.offset("InstanceKlass::_init_state");
    Access state = new Access(Storage.BYTE, stateOffset, Memory.METADATA, Ordering.ACQUIRE);
    Value current = memory.load(state, klass, builder.i64(0), Type.of(Storage.BYTE));
    long initialized = layout.vm.constant("InstanceKlass::fully_initialized");
    Join answer = new Join(builder);
    answer.arriveIf(builder.compare(Condition.EQ, current, initialized), 0.5, builder.bool(true));
    Value initializer = metadata(klass, layout.vm.offset("InstanceKlass::_init_thread"));
    answer.arrive(builder.compare(Condition.EQ, initializer, memory.thread()));
    return answer.finishWithValue();
  }

  /** Answers for null, and goes on with the value as an object. */
  private Value unlessNull(Value value, boolean ifNull, Join answer) {
    if (value.type().isNonNull()) {
      return value;
    }
    answer.arriveIf(builder.compare(Condition.EQ, value, 0), 0.1, builder.bool(ifNull));
    return builder.refine(value, Type.NON_NULL);
  }

  private void testClass(Value object, VmClass type, Join answer) {
    if (type.isLeaf()) {
      answer.arrive(hasClass(object, type));
      return;
    }
    Value klass = memory.klass(object);
    Value wanted = memory.klass(type);
    int place = type.objectType().superCheckOffset();
    if (place != layout.secondaryCache) {
      Value displayed = memory.load(Storage.LONG, klass, place, Access.IMMUTABLE);
      answer.arrive(builder.compare(Condition.EQ, displayed, wanted));
      return;
    }
    if (!type.isInterface()) {
      answer.arriveIf(builder.compare(Condition.EQ, klass, wanted), 0.5, builder.bool(true));
    }
    int slot = layout.vm.klassByte(type.objectType(), layout.hashSlot);
    lookUp(klass, wanted, builder.i32(slot), answer);
  }

  /** With the wanted slot shifted to the top, the bits that remain count the entries up to it. */
  private void lookUp(Value klass, Value wanted, Value slot, Join answer) {
    Value distance = builder.op(Op.XOR, slot, Long.SIZE - 1);
    Value upToSlot = builder.op(Op.SHL, metadata(klass, layout.secondaryBitmap), distance);
    answer.arriveIf(builder.compare(Condition.GE, upToSlot, 0), 0.3, builder.bool(false));
    Value supers = metadata(klass, layout.secondarySupers);
    Value home = entryBefore(supers, builder.op(Op.ZEXT, builder.op(Op.BIT_COUNT, upToSlot)));
    answer.arriveIf(builder.compare(Condition.EQ, home, wanted), 0.95, builder.bool(true));
    search(supers, wanted, answer);
  }

  /** The test against a class that is only known at run time. */
  void testKlass(Value klass, Value wanted, Join answer) {
    answer.arriveIf(builder.compare(Condition.EQ, klass, wanted), 0.5, builder.bool(true));
    Value place = memory.load(Storage.INT, wanted, layout.superCheckOffset, Memory.METADATA);
    // For a secondary class this reads a cache, where a match is an answer too.
    Value shown = memory.load(Storage.LONG, klass, builder.op(Op.ZEXT, place), 0, Memory.METADATA);
    answer.arriveIf(builder.compare(Condition.EQ, shown, wanted), 0.8, builder.bool(true));
    Value primary = builder.compare(Condition.NE, place, layout.secondaryCache);
    answer.arriveIf(primary, 0.1, builder.bool(false));
    Value slot = memory.load(Storage.BOOLEAN, wanted, layout.hashSlot, Memory.METADATA);
    lookUp(klass, wanted, slot, answer);
  }

  /** Looks at every secondary supertype. There are few, so the loop needs no poll. */
  private void search(Value supers, Value wanted, Join answer) {
    int lengthOffset = layout.vm.offset("Array<Klass*>::_length");
    Value length = memory.load(Storage.INT, supers, lengthOffset, Memory.METADATA);
    Block loop = builder.function().newBlock();
    Value left = loop.addParameter(Type.I64);
    builder.jump(loop, builder.op(Op.ZEXT, length));
    builder.at(loop);
    answer.arriveIf(builder.compare(Condition.EQ, left, 0), 0.1, builder.bool(false));
    Value found = builder.compare(Condition.EQ, entryBefore(supers, left), wanted);
    answer.arriveIf(found, 0.4, builder.bool(true));
    builder.jump(loop, builder.op(Op.ADD, left, -1));
  }

  private Value entryBefore(Value supers, Value count) {
    int before = layout.vm.offset("Array<Klass*>::_data[0]") - Long.BYTES;
    return memory.load(Storage.LONG, supers, builder.op(Op.SHL, count, 3), before, Memory.METADATA);
  }

  private Value metadata(Value base, int offset) {
    return memory.load(Storage.LONG, base, offset, Memory.METADATA);
  }
}
