package dev.tenon.aot.lowering;

import dev.tenon.analysis.internal.ElementAccesses;
import dev.tenon.aot.layout.Layout;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.Structs;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Memory for the objects that {@link Lifetimes} has let pass. Each instruction has its own: a part
 * of the frame while that stays small, or else a block from {@code calloc}.
 */
final class Allocations {
  /** How much of one frame they may take. A recursion multiplies it. */
  private static final int FRAME_BYTES = 2048;

  /** The same for a kernel, which has only one frame, and no heap. */
  static final int KERNEL_BYTES = 32 * 1024;

  /** Above this size, a call clears memory sooner than stores do. */
  private static final int MOST_BYTES_STORED = 128;

  static final Symbol CALLOC = new Symbol("calloc");
  private static final Symbol MEMSET = new Symbol("memset");

  private final Builder builder;
  private final References references;
  private final Records records;
  private final Exits exits;

  /** Those that need new memory each time that they run. */
  private final Set<Instruction> collected;

  private int frameBytes;

  Allocations(
      Builder builder,
      References references,
      Records records,
      Exits exits,
      Set<Instruction> collected) {
    this.collected = collected;
    this.builder = builder;
    this.references = references;
    this.records = records;
    this.exits = exits;
  }

  Reference instance(Instruction java) {
    FileClass type = java.attribute(FileClass.class);
    Value klass = references.klass(type);
    FlatLayout struct = type.flatLayout();
    if (struct != null && !collected.contains(java)) {
      // Escape analysis leaves out the stores of zeros.
      Value place = records.newPlace(struct);
      List<Value> zeros = new ArrayList<>();
      struct.leaves().forEach(leaf -> zeros.add(builder.constant(Kind.of(leaf.storage()), 0)));
      records.write(struct, place, zeros);
      return new Reference(place, builder.i32(0), klass);
    }
    return type.isThrowable()
        ? references.bodiless(klass)
        : new Reference(cleared(java, builder.i64(Layout.bytes(type))), builder.i32(0), klass);
  }

  Reference array(Instruction java) {
    JavaClass type = java.attribute(JavaClass.class);
    Value length = java.operand(0);
    // A new array of structs is never passed on, so no other code has to reckon with its class.
    Value klass = Structs.ofElements(type) == null ? references.klass(type) : builder.i32(0);
    return new Reference(cleared(java, bytes(type, length)), length, klass);
  }

  /** Two dimensions, in one block: the references to the rows, and then the rows. */
  Reference matrix(Instruction java) {
    JavaClass type = java.attribute(JavaClass.class);
    JavaClass rowType = Objects.requireNonNull(type.component());
    Value rows = java.operand(0);
    Value rowBytes = bytes(rowType, java.operand(1));
    // One more than is needed, so that an empty matrix has an address. The product may overflow.
    Value base =
        fromHeap(
            java,
            builder.op(Op.ADD, builder.op(Op.ZEXT, rows), 1),
            builder.op(Op.ADD, rowBytes, Layout.REFERENCE_BYTES));
    Value firstRow =
        builder.op(Op.ADD, base, ElementAccesses.scaled(builder, rows, Layout.REFERENCE_BYTES));

    Block head = builder.function().newBlock();
    Block done = builder.function().newBlock();
    Value slot = head.addParameter(Type.I64);
    Value row = head.addParameter(Type.I64);
    builder.jump(head, base, firstRow);
    builder.at(head).leaveIf(builder.compare(Condition.EQ, slot, firstRow), 0.1, done);
    references.store(
        slot,
        builder.i64(0),
        0,
        Access.element(Storage.REF),
        new Reference(row, java.operand(1), references.klass(rowType)));
    builder.jump(
        head, builder.op(Op.ADD, slot, Layout.REFERENCE_BYTES), builder.op(Op.ADD, row, rowBytes));
    builder.at(done);
    return new Reference(base, rows, references.klass(type));
  }

  /** In whole words, of which there is at least one. */
  private Value bytes(JavaClass arrayType, Value length) {
    int scale = Layout.bytes(Objects.requireNonNull(arrayType.component()).storage());
    Value exact = builder.op(Op.MAX, ElementAccesses.scaled(builder, length, scale), 1);
    return builder.op(Op.AND, builder.op(Op.ADD, exact, Long.BYTES - 1), -Long.BYTES);
  }

  private Value cleared(Instruction java, Value bytes) {
    long most = bytes.type().max();
    int room = KernelObstacles.isKernel(builder.function()) ? KERNEL_BYTES : FRAME_BYTES;
    if (most > room - frameBytes || collected.contains(java)) {
      return fromHeap(java, builder.i64(1), bytes);
    }
    int size = Layout.aligned((int) most, Long.BYTES);
    Value address = builder.opWith(Op.FRAME_ADDRESS, new FrameArea("object " + frameBytes, size));
    frameBytes += size;
    if (size > MOST_BYTES_STORED) {
      MEMSET.call(builder, Type.VOID, address, builder.i32(0), bytes);
      return address;
    }
    for (int offset = 0; offset < size; offset += Long.BYTES) {
      Access access = Access.plain(Storage.LONG, offset, Access.ANY);
      builder.opWith(Op.STORE, access, address, builder.i64(0), builder.i64(0));
    }
    return address;
  }

  private Value fromHeap(Instruction java, Value count, Value bytes) {
    if (collected.contains(java)) {
      Value block =
          CALLOC.call(builder, Type.I64, count, builder.op(Op.ADD, bytes, Exits.LINK_BYTES));
      exits.failIf(builder.compare(Condition.EQ, block, 0), OutOfMemoryError.class);
      return exits.chain(block);
    }
    FrameArea owner = exits.newOwner();
    exits.free(owner);
    Value address = CALLOC.call(builder, Type.I64, count, bytes);
    exits.own(owner, address);
    exits.failIf(builder.compare(Condition.EQ, address, 0), OutOfMemoryError.class);
    return address;
  }
}
