package dev.tenon.target.x86;

import dev.tenon.code.MachineCode;
import dev.tenon.codegen.allocate.RegisterAllocator;
import dev.tenon.codegen.check.AllocationChecker;
import dev.tenon.codegen.layout.BlockLayout;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.codegen.select.NarrowReferences;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Target;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.emit.Emitter;
import dev.tenon.target.x86.link.FunctionLinkage;
import dev.tenon.target.x86.link.X86Linkage;
import dev.tenon.target.x86.select.Features;
import dev.tenon.target.x86.select.Selector;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.osgi.service.component.annotations.Component;

/** Compiles lowered functions for x86-64: selection, register allocation, layout and emission. */
@Component(service = Target.class)
public final class X86Target implements Target {
  private static final Description DESCRIPTION =
      Description.of(X86Linkage.ARCHITECTURE, "Generates code for x86-64 processors.")
          .requiring(Description.LOWERED, Description.RESHAPED);

  private static final List<String> REGISTER_NAMES =
      Arrays.stream(Register.values()).map(name -> name.name().toLowerCase(Locale.ROOT)).toList();

  private static final long GENERAL_REGISTERS = 0x0000_FFFFL;
  private static final long VECTOR_REGISTERS = 0xFFFF_0000L;

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return Features.of(machine).supports(op);
  }

  @Override
  public MachineCode compile(Function function, Context context) {
    Features features = Features.of(function.compilation().machine());
    FunctionLinkage linkage = ((X86Linkage) context.linkage()).link(function);
    RegisterFile registers = registers(linkage);

    NarrowReferences.prefer(function, Address.MAX_SHIFT);
    Selection selection =
        new Selection(
            function, registers, linkage.threadRegister().number(), linkage.faultingBytes());
    linkage.areas().forEach(selection::area);
    MachineFunction machine = selection.run(new Selector(selection, features, linkage, registers));

    RegisterAllocator.allocate(machine);
    if (context.verifying()) {
      AllocationChecker.check(machine);
    }
    BlockLayout.arrange(machine);
    return new Emitter(machine, linkage, features.avx()).emit(selection.areaOffsets());
  }

  private static RegisterFile registers(FunctionLinkage linkage) {
    int scratch = X86Linkage.SCRATCH.number();
    int vectorScratch = X86Linkage.VECTOR_SCRATCH.number();
    long reserved =
        Register.setOf(linkage.reservedRegisters())
            | RegisterFile.setOf(Register.RSP.number(), scratch, vectorScratch);
    return new RegisterFile(
        REGISTER_NAMES,
        GENERAL_REGISTERS & ~reserved,
        VECTOR_REGISTERS & ~reserved,
        scratch,
        vectorScratch);
  }
}
