package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.vm.Sites;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The buffer in which the interpreter hands a frame to on-stack replacement: a word for each local,
 * the last one first, and then for each lock, the newest first, its {@code BasicLock} and its
 * object.
 */
final class OsrFrame {
  private static final String BUFFER = "osr";

  private final Memory memory;
  private final Builder builder;
  private final int locals;
  private int locks;

  OsrFrame(Memory memory, Function function) {
    this.memory = memory;
    this.builder = memory.builder;
    locals = Objects.requireNonNull(function.compilation().method().bytecode()).maxLocals();
    for (Instruction each = function.entry().first(); each != null; each = each.next()) {
      locks += each.op() == Op.OSR_LOCK ? 1 : 0;
    }
  }

  @Nullable Value lower(Instruction java) {
    Value buffer = java.operand(0);
    if (java.op() == Op.OSR_END) {
      memory.callLeaf("SharedRuntime::OSR_migration_end", Type.VOID, buffer);
      return null;
    }
    int index = java.attribute(Integer.class);
    if (java.op() == Op.OSR_LOCK) {
      int word = locals + 2 * (locks - 1 - index);
      Value box = builder.opWith(Op.FRAME_ADDRESS, Sites.lockArea(index));
      memory.store(Storage.LONG, box, 0, Memory.FRAME, read(buffer, word, Storage.LONG, Type.I64));
      return read(buffer, word + 1, Storage.REF, java.type());
    }
    Storage storage =
        switch (java.kind()) {
          case I32 -> Storage.INT;
          case I64 -> Storage.LONG;
          case F32 -> Storage.FLOAT;
          case F64 -> Storage.DOUBLE;
          default -> Storage.REF;
        };
    // A long or a double lies in the word of its second slot.
    return read(buffer, locals - index - storage.slots(), storage, java.type());
  }

  private Value read(Value buffer, int word, Storage storage, Type type) {
    Access access = Access.plain(storage, word * Long.BYTES, BUFFER);
    return memory.load(access, buffer, builder.i64(0), type);
  }
}
