package dev.tenon.target.x86.emit;

import static dev.tenon.target.x86.link.X86Linkage.SCRATCH;
import static dev.tenon.target.x86.link.X86Linkage.VECTOR_SCRATCH;

import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.RegisterClass;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Lanes;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Assembler;
import dev.tenon.target.x86.asm.Operand;
import dev.tenon.target.x86.asm.Packed;
import dev.tenon.target.x86.asm.PackedAssembler;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.asm.Sse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes the copies, spills, reloads and constants that the register allocator has inserted. */
final class Moves {
  private Moves() {}

  static void write(MachineFunction function, Move move, Emitter out) {
    Operand to = out.operand(move.to());
    if (function.type(move.value()).isVector()) {
      vector(function, move, to, out);
      return;
    }
    Size size = Size.ofBytes(function.type(move.value()).bytes());
    if (move.from() == Place.CONSTANT) {
      constant((Constant) function.constant(move.value()), size, to, out);
    } else if (function.type(move.value()).registerClass() == RegisterClass.FLOAT) {
      copyFloat(size, to, out.operand(move.from()), out.asm());
    } else if (to instanceof Register register) {
      out.asm().alu(Alu.MOV, size, register, out.operand(move.from()));
    } else {
      out.asm().alu(Alu.MOV, size, (Address) to, Register.of(move.from()));
    }
  }

  private static void vector(MachineFunction function, Move move, Operand to, Emitter out) {
    int bytes = function.type(move.value()).bytes();
    PackedAssembler asm = out.asm().packed(bytes);
    Operand from;
    if (move.from() == Place.CONSTANT) {
      Register made = to instanceof Register register ? register : VECTOR_SCRATCH;
      vectorConstant((Lanes) function.constant(move.value()), bytes, made, out);
      from = made;
    } else {
      from = out.operand(move.from());
    }
    if (!(to instanceof Register register)) {
      asm.store(Packed.MOVDQU_STORE, to, (Register) from);
    } else if (from != register) {
      asm.unary(from instanceof Register ? Packed.MOVAPS : Packed.MOVDQU_LOAD, register, from);
    }
  }

  private static void vectorConstant(Lanes constant, int bytes, Register to, Emitter out) {
    PackedAssembler asm = out.asm().packed(bytes);
    if (constant.isUniform() && constant.get(0) == 0) {
      out.asm().sse(Sse.XORPS, to, to, to); // With VEX it clears the upper half too.
      return;
    }
    if (constant.isUniform() && constant.get(0) == -1) {
      asm.binary(Packed.PCMPEQD, to, to, to);
      return;
    }
    long[] words = new long[bytes / Long.BYTES];
    ByteBuffer.wrap(Arrays.copyOf(constant.bytes(), bytes))
        .order(ByteOrder.LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words);
    if (bytes > Register.XMM_BYTES && Arrays.equals(words, 0, 3, words, 1, 4)) {
      asm.unary(Packed.VPBROADCASTQ, to, out.literal(words[0], Long.BYTES));
    } else {
      asm.unary(Packed.MOVDQU_LOAD, to, Address.of(out.assembly().literal(words)));
    }
  }

  private static void copyFloat(Size size, Operand to, Operand from, Assembler asm) {
    boolean single = size == Size.DWORD;
    if (!(to instanceof Register register)) {
      asm.sseStore(single ? Sse.MOVSS_STORE : Sse.MOVSD_STORE, to, (Register) from);
    } else if (from instanceof Register) {
      asm.sse(Sse.MOVAPS, register, from); // Unlike movsd, it does not wait for the old content.
    } else {
      asm.sse(single ? Sse.MOVSS_LOAD : Sse.MOVSD_LOAD, register, from);
    }
  }

  private static void constant(Constant constant, Size size, Operand to, Emitter out) {
    long bits = constant.bits();
    if (to instanceof Register register && register.isVector()) {
      if (bits == 0) {
        out.asm().sse(Sse.XORPS, register, register, register);
      } else {
        copyFloat(size, register, out.literal(bits, Long.BYTES), out.asm());
      }
    } else if (to instanceof Register register) {
      general(constant, size, register, out);
    } else if (constant.object() == null && bits == (int) bits) {
      out.asm().alu(Alu.MOV, size, to, (int) bits);
    } else {
      general(constant, size, SCRATCH, out);
      out.asm().alu(Alu.MOV, size, (Address) to, SCRATCH);
    }
  }

  private static void general(Constant constant, Size size, Register to, Emitter out) {
    if (constant.object() != null) {
      if (out.frame().address(to, constant)) {
        return;
      }
      out.assembly().reference(constant);
      if (size == Size.DWORD) {
        out.asm().moveImmediate32(to, 0);
      } else {
        out.asm().moveImmediate64(to, 0);
      }
    } else if (constant.bits() == 0) {
      out.asm().alu(Alu.XOR, Size.DWORD, to, to);
    } else if (size == Size.DWORD) {
      out.asm().moveImmediate32(to, constant.asInt());
    } else {
      out.asm().moveImmediate(to, constant.bits());
    }
  }
}
