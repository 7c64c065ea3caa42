package dev.tenon.target.aarch64;

import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.codegen.pass.CpuTarget;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Target;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Size;
import dev.tenon.target.aarch64.emit.Emitter;
import dev.tenon.target.aarch64.link.A64Linkage;
import dev.tenon.target.aarch64.link.FunctionLinkage;
import dev.tenon.target.aarch64.select.Features;
import dev.tenon.target.aarch64.select.Selector;
import dev.tenon.target.aarch64.select.Vectors;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Compiles lowered functions for AArch64: selection, register allocation, layout and emission. */
@Component(service = Target.class)
public final class A64Target extends CpuTarget<FunctionLinkage> {
  private static final Map<String, Set<String>> CPUS =
      Map.of(
          "armv8-a", Set.of(),
          "armv8.1-a", Set.of(Features.LSE),
          "cortex-a53", Set.of(Features.A53_MAC),
          "cortex-a72", Set.of(),
          "cortex-a76", Set.of(Features.LSE),
          "neoverse-n1", Set.of(Features.LSE),
          "neoverse-n2", Set.of(Features.LSE),
          "neoverse-v1", Set.of(Features.LSE),
          "neoverse-v2", Set.of(Features.LSE));

  private static final List<String> REGISTER_NAMES =
      Register.range(Register.R0, Register.V31).stream()
          .map(register -> register.name().toLowerCase(Locale.ROOT))
          .toList();

  private static final long GENERAL_REGISTERS =
      MachineRegister.setOf(Register.range(Register.R0, Register.FP));
  private static final long VECTOR_REGISTERS =
      MachineRegister.setOf(Register.range(Register.V0, Register.V31));

  /** The target with all that the processor has. */
  public A64Target() {
    super(A64Linkage.ARCHITECTURE, "AArch64", FunctionLinkage.class);
  }

  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return Selector.supports(op);
  }

  @Override
  public Forms forms(Machine machine) {
    return new A64Forms(
        machine.vectorBytes() >= Register.VECTOR_BYTES ? new Vectors() : VectorUnit.NONE);
  }

  @Override
  public Map<String, Set<String>> cpus() {
    return CPUS;
  }

  @Override
  protected FunctionLinkage link(Linkage linkage, Function function) {
    return ((A64Linkage) linkage).link(function);
  }

  @Override
  protected RegisterFile registers(long reserved) {
    int scratch = A64Linkage.SCRATCH.number();
    int vectorScratch = A64Linkage.VECTOR_SCRATCH.number();
    long free =
        ~(reserved
            | RegisterFile.setOf(scratch, A64Linkage.SECOND_SCRATCH.number(), vectorScratch));
    return new RegisterFile(
        REGISTER_NAMES, GENERAL_REGISTERS & free, VECTOR_REGISTERS & free, scratch, vectorScratch);
  }

  @Override
  protected Selection.Rules rules(Selection selection, FunctionLinkage linkage, Machine machine) {
    return new Selector(selection, Features.of(machine), linkage);
  }

  @Override
  protected Emitter emitter(MachineFunction function, FunctionLinkage linkage, Machine machine) {
    return new Emitter(function, linkage);
  }

  private record A64Forms(VectorUnit vectors) implements Forms {
    /** An atomic takes one register, and selection sums up whatever it is given. */
    @Override
    public boolean hasAddress(Op op, Storage storage, boolean indexed, int offset) {
      return switch (op) {
        case LOAD, STORE ->
            indexed ? offset == 0 : Address.reaches(Size.ofBytes(storage.bytes()), offset);
        case VECTOR_LOAD, VECTOR_STORE ->
            indexed ? offset == 0 : Address.reaches(Size.QUAD, offset);
        default -> true;
      };
    }

    @Override
    public boolean takesNarrowBase(Compression compression) {
      return compression.base() == 0 && compression.shift() == 0;
    }
  }
}
