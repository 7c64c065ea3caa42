package org.example.rv64;

import static org.example.rv64.Register.FLOAT_SCRATCH;
import static org.example.rv64.Register.SCRATCH;
import static org.example.rv64.Register.SP;

import dev.tenon.codegen.emit.Assembly;
import dev.tenon.codegen.emit.CpuEmitter;
import dev.tenon.codegen.emit.Label;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineType;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import dev.tenon.ir.Constant;

/** Writes one function: it has the assembler, and knows the moves that the allocator inserts. */
final class Emitter extends CpuEmitter<Emitter> {
  final Assembler asm;

  Emitter(MachineFunction function) {
    Assembly assembly = assemblyFor(function);
    super(function, assembly, new Rv64Frame(function.frame(), assembly), Register.FT0.number());
    asm = new Assembler(assembly.code());
  }

  @Override
  public void alignLoop() {}

  @Override
  public void jump(Label target) {
    asm.jump(target);
  }

  @Override
  protected void move(Move move) {
    MachineType type = function().type(move.value());
    boolean toStack = Place.isMemory(move.to());
    Register scratch =
        type == MachineType.FLOAT32 || type == MachineType.FLOAT64 ? FLOAT_SCRATCH : SCRATCH;
    Register held = toStack ? scratch : Register.of(move.to());
    boolean narrow = type.bytes() == Integer.BYTES;
    if (move.from() == Place.CONSTANT) {
      constant(held, (Constant) function().constant(move.value()), narrow);
    } else if (Place.isMemory(move.from())) {
      Opcode load =
          held.isFloat() ? (narrow ? Opcode.FLW : Opcode.FLD) : narrow ? Opcode.LW : Opcode.LD;
      asm.access(load, held, SP, stackOffset(move.from()));
    } else if (toStack) {
      held = Register.of(move.from());
    } else if (held.isFloat()) {
      asm.op(Opcode.FSGNJ_D, held, Register.of(move.from()), Register.of(move.from()));
    } else {
      asm.add(held, Register.of(move.from()), 0);
    }
    if (toStack) {
      // A slot has eight bytes, and C wants an int argument there with its sign extended.
      asm.access(held.isFloat() ? Opcode.FSD : Opcode.SD, held, SP, stackOffset(move.to()));
    }
  }

  private void constant(Register to, Constant constant, boolean narrow) {
    if (constant.object() != null) {
      frame().address(to, constant);
    } else if (to.isFloat()) {
      asm.constant(SCRATCH, constant.bits());
      asm.op(narrow ? Opcode.FMV_W_X : Opcode.FMV_D_X, to, SCRATCH);
    } else {
      asm.constant(to, constant.bits());
    }
  }
}
