package dev.tenon.target.aarch64.emit;

import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;
import static dev.tenon.target.aarch64.link.A64Linkage.VECTOR_SCRATCH;

import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Lanes;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Floating;
import dev.tenon.target.aarch64.asm.Immediates;
import dev.tenon.target.aarch64.asm.NeonAssembler;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;

/**
 * Writes the copies, spills, reloads and constants that the register allocator has inserted. A far
 * slot is reached through the second scratch register, of which the allocator knows nothing.
 */
final class Moves {
  private Moves() {}

  static void write(Move move, Emitter out) {
    Size size = Size.ofBytes(out.function().type(move.value()).bytes());
    if (move.from() == Place.CONSTANT) {
      constant(out.function().constant(move.value()), size, move.to(), out);
    } else if (Place.isMemory(move.from())) {
      out.asm().load(size, Register.of(move.to()), slot(move.from(), out));
    } else if (Place.isMemory(move.to())) {
      out.asm().store(size, Register.of(move.from()), slot(move.to(), out));
    } else {
      copy(size, Register.of(move.to()), Register.of(move.from()), out);
    }
  }

  private static void copy(Size size, Register to, Register from, Emitter out) {
    if (size == Size.QUAD) {
      out.neon().move(to, from);
    } else if (to.isVector()) {
      out.floats().compute(Floating.FMOV, size, to, from);
    } else {
      out.asm().move(size, to, from);
    }
  }

  private static void constant(Object payload, Size size, int place, Emitter out) {
    if (Place.isRegister(place)) {
      make(payload, size, Register.of(place), out);
      return;
    }
    Register made = Register.ZR;
    if (!(payload instanceof Constant number && number.object() == null && number.bits() == 0)) {
      made = size == Size.QUAD ? VECTOR_SCRATCH : SCRATCH;
      make(payload, size, made, out);
    }
    out.asm().store(size, made, slot(place, out));
  }

  private static void make(Object payload, Size size, Register to, Emitter out) {
    if (!(payload instanceof Constant constant)) {
      vector(((Lanes) payload).bytes(), to, out);
    } else if (to.isVector()) {
      floating(constant.bits(), size, to, out);
    } else if (constant.object() == null) {
      out.asm().moveImmediate(size, to, constant.bits());
    } else if (!out.frame().address(to, constant)) {
      out.assembly().reference(constant);
      out.asm().patchableMove(size, to, 0);
    }
  }

  private static void floating(long bits, Size size, Register to, Emitter out) {
    long filled = size == Size.WORD ? bits << Integer.SIZE | (bits & 0xFFFF_FFFFL) : bits;
    if (Immediates.floating(size, bits) != Immediates.NONE) {
      out.floats().moveImmediate(size, to, bits);
    } else if (NeonAssembler.isImmediate(filled)) {
      out.neon().moveImmediate(to, filled);
    } else {
      out.asm().loadLiteral(size, to, out.assembly().literal(bits, Long.BYTES));
    }
  }

  /** A narrow vector is repeated, which makes more of them immediates. */
  private static void vector(byte[] bytes, Register to, Emitter out) {
    long[] words = new long[2];
    for (int i = 0; i < Register.VECTOR_BYTES; i++) {
      words[i / Long.BYTES] |= (bytes[i % bytes.length] & 0xFFL) << (i % Long.BYTES * Byte.SIZE);
    }
    if (words[0] == words[1] && NeonAssembler.isImmediate(words[0])) {
      out.neon().moveImmediate(to, words[0]);
    } else {
      out.asm().loadLiteral(Size.QUAD, to, out.assembly().literal(words));
    }
  }

  private static Address slot(int place, Emitter out) {
    return Address.of(Register.SP, out.stackOffset(place));
  }
}
