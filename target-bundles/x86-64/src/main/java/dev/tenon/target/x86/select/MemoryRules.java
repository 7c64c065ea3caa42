package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;
import static dev.tenon.target.x86.select.Draft.immediate;
import static dev.tenon.target.x86.select.Draft.isImmediate;

import dev.tenon.ir.Access;
import dev.tenon.ir.Compression;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Atomic;
import dev.tenon.target.x86.asm.Compute;
import dev.tenon.target.x86.asm.Condition;
import dev.tenon.target.x86.asm.Operand;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Shift;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.asm.Sse;
import dev.tenon.target.x86.emit.Code;
import dev.tenon.target.x86.emit.Emitter;

/**
 * Loads, stores, atomics, fences and narrow references. The processor reorders nothing but a store
 * with a later load, so only volatile stores and full fences cost an instruction.
 */
final class MemoryRules {
  /** A line of the stack that nothing is waiting for. Adding zero to it is harmless. */
  private static final Address FENCE_TARGET = Address.of(Register.RSP, -64);

  private MemoryRules() {}

  static void load(Draft draft, Instruction load) {
    Storage storage = load.attribute(Access.class).storage();
    Addressing address = Addressing.of(draft, load);
    Slot result = draft.def();
    draft.writes(out -> read(out.asm(), storage, result.register(), address.resolve(out)));
  }

  /** Fills a register from such storage, or from the low part of a general register. */
  static void read(Assembler asm, Storage storage, Register to, Operand from) {
    switch (storage) {
      case BOOLEAN -> asm.compute(Compute.MOVZX_BYTE, Size.DWORD, to, from);
      case BYTE -> asm.compute(Compute.MOVSX_BYTE, Size.DWORD, to, from);
      case CHAR -> asm.compute(Compute.MOVZX_WORD, Size.DWORD, to, from);
      case SHORT -> asm.compute(Compute.MOVSX_WORD, Size.DWORD, to, from);
      case FLOAT -> asm.sse(Sse.MOVSS_LOAD, to, from);
      case DOUBLE -> asm.sse(Sse.MOVSD_LOAD, to, from);
      default -> asm.alu(Alu.MOV, Size.ofBytes(storage.bytes()), to, from);
    }
  }

  static void store(Draft draft, Instruction store) {
    Access access = store.attribute(Access.class);
    Size size = Size.ofBytes(access.storage().bytes());
    if (access.ordering() == Ordering.PLAIN && updateInPlace(draft, store, size)) {
      return;
    }
    Code move = update(draft, Alu.MOV, size, Addressing.of(draft, store), store.operand(2));
    if (access.ordering() == Ordering.VOLATILE) {
      draft.writes(
          out -> {
            move.write(out);
            fullFence(out);
          });
    } else {
      draft.writes(move);
    }
  }

  /** Selects {@code store(a, load(a) op x)} as one instruction, if the store is of that form. */
  private static boolean updateInPlace(Draft draft, Instruction store, Size size) {
    if (!(store.operand(2) instanceof Instruction change)
        || !draft.selection().uses().isSingle(change)) {
      return false;
    }
    Alu op = IntegerRules.aluOf(change.op());
    for (int side = 0; op != null && side < (change.op().isCommutative() ? 2 : 1); side++) {
      Instruction load = draft.selection().foldableLoad(change.operand(side));
      if (load != null && isSameMemory(load, store)) {
        draft.writes(update(draft, op, size, Addressing.of(draft, load), change.operand(1 - side)));
        return true;
      }
    }
    return false;
  }

  private static boolean isSameMemory(Instruction load, Instruction store) {
    return load.operand(0) == store.operand(0)
        && load.operand(1) == store.operand(1)
        && load.attribute(Access.class).equals(store.attribute());
  }

  /** {@code op [address], value}. */
  private static Code update(Draft draft, Alu op, Size size, Addressing address, Value value) {
    if (isImmediate(value)) {
      return out -> out.asm().alu(op, size, address.resolve(out), immediate(value));
    }
    Slot input = draft.useLow(value);
    if (value.kind().isFloat()) {
      Sse move = FloatRules.choose(value, Sse.MOVSS_STORE, Sse.MOVSD_STORE);
      return out -> out.asm().sseStore(move, address.resolve(out), input.register());
    }
    return out -> out.asm().alu(op, size, address.resolve(out), input.register());
  }

  static void compareAndSwap(Draft draft, Instruction swap) {
    draft.writes(swapCode(draft, swap));
    draft.defFixed(Register.RAX);
  }

  /** Adds the inputs of a compare-and-swap. Its code leaves the value found in rax. */
  static Code swapCode(Draft draft, Instruction swap) {
    Size size = atomicSize(swap);
    Addressing address = Addressing.of(draft, swap);
    draft.useFixed(swap.operand(2), Register.RAX);
    Slot update = draft.use(swap.operand(3));
    return out -> out.asm().atomic(Atomic.CMPXCHG, size, address.resolve(out), update.register());
  }

  /** {@code swap} and {@code fetch_add}. */
  static void exchange(Draft draft, Instruction exchange, Atomic op) {
    Size size = atomicSize(exchange);
    Addressing address = Addressing.of(draft, exchange);
    Slot value = draft.use(exchange.operand(2));
    draft.defReusing(value);
    draft.writes(out -> out.asm().atomic(op, size, address.resolve(out), value.register()));
  }

  private static Size atomicSize(Instruction atomic) {
    Storage storage = atomic.attribute(Access.class).storage();
    if (storage.bytes() < Integer.BYTES || atomic.kind().isFloat()) {
      throw new IllegalArgumentException(
          "there is no " + atomic.op().mnemonic() + " on " + storage);
    }
    return Size.ofBytes(storage.bytes());
  }

  static void fence(Draft draft, Ordering ordering) {
    if (ordering == Ordering.VOLATILE) {
      draft.writes(MemoryRules::fullFence);
    }
  }

  /** A locked instruction orders as {@code mfence} does for ordinary memory, and is quicker. */
  private static void fullFence(Emitter out) {
    out.asm().atomicAdd(Size.DWORD, FENCE_TARGET, 0);
  }

  static void frameAddress(Draft draft, FrameArea area) {
    int handle = draft.selection().area(area);
    IntegerRules.compute(
        draft, Compute.LEA, Size.QWORD, out -> Address.of(Register.RSP, out.areaOffset(handle)));
  }

  static void compress(Draft draft, Instruction compress) {
    Compression compression = compress.attribute(Compression.class);
    Value reference = compress.operand(0);
    if (compression.base() == 0 && compression.shift() != 0 && draft.features().bmi2()) {
      // The bits that rotate into the upper half are zero, and the reference needs no copy.
      IntegerRules.rotateRight(draft, Size.QWORD, reference, compression.shift());
      return;
    }
    Slot target = draft.use(reference);
    draft.defReusing(target);
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Register register = target.register();
          if (compression.base() != 0) {
            asm.moveImmediate(SCRATCH, compression.base());
            if (!compress.type().isNonNull()) {
              asm.alu(Alu.TEST, Size.QWORD, register, register);
              asm.moveIf(Condition.EQUAL, Size.QWORD, register, SCRATCH);
            }
            asm.alu(Alu.SUB, Size.QWORD, register, SCRATCH);
          }
          if (compression.shift() != 0) {
            asm.shift(Shift.SHR, Size.QWORD, register, compression.shift());
          }
        });
  }

  static void decompress(Draft draft, Instruction decompress) {
    Compression compression = decompress.attribute(Compression.class);
    Slot input = draft.use(decompress.operand(0));
    Slot result = draft.def();
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Register register = result.register();
          shiftLeft(asm, register, input.register(), compression.shift());
          if (compression.base() == 0) {
            return;
          }
          asm.moveImmediate(SCRATCH, compression.base());
          if (!decompress.type().isNonNull()) {
            asm.alu(Alu.TEST, Size.QWORD, register, register);
            asm.moveIf(Condition.EQUAL, Size.QWORD, SCRATCH, register);
          }
          asm.alu(Alu.ADD, Size.QWORD, register, SCRATCH);
        });
  }

  private static void shiftLeft(Assembler asm, Register result, Register input, int shift) {
    if (result != input && shift > 0 && shift <= Address.MAX_SHIFT) {
      asm.compute(Compute.LEA, Size.QWORD, result, Address.of(null, input, shift, 0));
      return;
    }
    if (result != input) {
      asm.alu(Alu.MOV, Size.DWORD, result, input);
    }
    if (shift > 0) {
      asm.shift(Shift.SHL, Size.QWORD, result, shift);
    }
  }
}
