package dev.tenon.target.x86.select;

import dev.tenon.code.Safepoint;
import dev.tenon.codegen.link.Convention;
import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Block;
import dev.tenon.ir.Callee;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Alu;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.asm.Size;
import dev.tenon.target.x86.emit.Code;
import dev.tenon.target.x86.emit.Emitter;
import dev.tenon.target.x86.link.FunctionLinkage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Arguments and results, of the function itself and of its calls. Code that others compiled may
 * leave anything in the unused bits of a register, so an int that comes from there is cleaned.
 */
final class CallRules {
  private static final List<Storage> BELOW_INT =
      List.of(Storage.BOOLEAN, Storage.BYTE, Storage.CHAR, Storage.SHORT);

  private final Selection selection;
  private final FunctionLinkage linkage;
  private final RegisterFile registers;

  CallRules(Selection selection, FunctionLinkage linkage, RegisterFile registers) {
    this.selection = selection;
    this.linkage = linkage;
    this.registers = registers;
  }

  void enter(Block entry) {
    Value[] parameters = new Value[entry.parameterCount()];
    Arrays.setAll(parameters, entry::parameter);
    int[] places = linkage.entryConvention().places(parameters);
    List<Register> ints = new ArrayList<>();
    MachineInstruction enter = new MachineInstruction(new Enter(ints));
    for (int i = 0; i < places.length; i++) {
      if (!selection.isNeeded(parameters[i])) {
        continue;
      }
      boolean inRegister = Place.isRegister(places[i]);
      enter.defFixed(
          selection.result(parameters[i]),
          inRegister ? places[i] : Place.incoming(Place.offset(places[i])));
      if (inRegister && parameters[i].kind() == Kind.I32) {
        ints.add(Register.of(places[i]));
      }
    }
    selection.add(enter);
  }

  void call(Draft draft, Instruction call) {
    Convention convention = linkage.convention(call.attribute(Callee.class));
    Value[] arguments = call.operands();
    int[] places = convention.places(arguments);
    MachineInstruction machine = draft.machine();
    for (int i = 0; i < places.length; i++) {
      machine.useFixed(selection.use(arguments[i]), places[i]);
    }
    machine.call().clobber(registers.allocatable() & ~MachineRegister.setOf(convention.preserved()));
    boolean hasResult = selection.isNeeded(call);
    if (hasResult) {
      draft.defFixed(resultRegister(call));
    }
    FrameState state = call.state();
    if (state != null) {
      draft.keep(state);
      machine.safepoint();
    }
    Instruction next = call.next();
    boolean caught = next != null && next.op() == Op.CATCH;
    boolean keepsVectors = convention.preserved().contains(Register.XMM0);
    draft.writes(
        out -> {
          if (!keepsVectors) {
            out.releaseUpperHalves();
          }
          Safepoint safepoint = state == null ? null : out.safepoint(machine, state);
          out.frame().call(call, safepoint, caught ? out.blocks().successor(1) : null);
          if (hasResult && !call.kind().isFloat() && Draft.sizeOf(call) == Size.DWORD) {
            MemoryRules.read(out.asm(), returnedAs(call.type()), Register.RAX, Register.RAX);
          }
        });
  }

  static void leave(Draft draft, Instruction exit) {
    if (exit.operandCount() > 0) {
      draft.useFixed(exit.operand(0), resultRegister(exit.operand(0)));
    }
    draft.writes(
        out -> {
          out.releaseUpperHalves();
          if (exit.op() == Op.RETURN) {
            out.frame().leave();
          } else {
            out.frame().unwind();
          }
        });
  }

  private static Register resultRegister(Value value) {
    return value.kind().isFloat() ? Register.XMM0 : Register.RAX;
  }

  /**
   * The least storage that holds the type. A C function defines no more of its result than that.
   */
  private static Storage returnedAs(Type type) {
    for (Storage storage : BELOW_INT) {
      Type range = Type.of(storage);
      if (type.kind().isInteger() && type.min() >= range.min() && type.max() <= range.max()) {
        return storage;
      }
    }
    return Storage.INT;
  }

  private record Enter(List<Register> ints) implements Code {
    @Override
    public void write(Emitter out) {
      for (Register register : ints) {
        out.asm().alu(Alu.MOV, Size.DWORD, register, register);
      }
    }

    @Override
    public String toString() {
      return "enter";
    }
  }
}
