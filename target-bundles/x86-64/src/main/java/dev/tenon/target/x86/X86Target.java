package dev.tenon.target.x86;

import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.codegen.pass.CpuTarget;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Target;
import dev.tenon.plugin.VectorUnit;
import dev.tenon.target.x86.asm.Address;
import dev.tenon.target.x86.asm.Register;
import dev.tenon.target.x86.emit.Emitter;
import dev.tenon.target.x86.link.FunctionLinkage;
import dev.tenon.target.x86.link.X86Linkage;
import dev.tenon.target.x86.select.Features;
import dev.tenon.target.x86.select.Selector;
import dev.tenon.target.x86.select.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Compiles lowered functions for x86-64: selection, register allocation, layout and emission. */
@Component(service = Target.class)
public final class X86Target extends CpuTarget<FunctionLinkage> {
  /** The levels of the x86-64 psABI, each with those of its features that selection knows. */
  private static final Map<String, Set<String>> CPUS =
      Map.of(
          "x86-64", Set.of(),
          "x86-64-v2", Set.of("sse4_1", "sse4_2", "popcnt"),
          "x86-64-v3",
              Set.of(
                  "sse4_1", "sse4_2", "popcnt", "lzcnt", "bmi1", "bmi2", "avx", "avx2", "fma",
                  "f16c"));

  private static final List<String> REGISTER_NAMES =
      Arrays.stream(Register.values()).map(name -> name.name().toLowerCase(Locale.ROOT)).toList();

  private static final long GENERAL_REGISTERS = 0x0000_FFFFL;
  private static final long VECTOR_REGISTERS = 0xFFFF_0000L;

  /** The target with all that the processor has. */
  public X86Target() {
    super(X86Linkage.ARCHITECTURE, X86Linkage.ARCHITECTURE, FunctionLinkage.class);
  }

  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return Features.of(machine).supports(op);
  }

  @Override
  public Forms forms(Machine machine) {
    return new X86Forms(new Vectors(Features.of(machine)));
  }

  @Override
  public Map<String, Set<String>> cpus() {
    return CPUS;
  }

  /** The first on which most ops on vectors are one instruction. */
  @Override
  public String usualCpu() {
    return "x86-64-v2";
  }

  @Override
  protected FunctionLinkage link(Linkage linkage, Function function) {
    return ((X86Linkage) linkage).link(function);
  }

  @Override
  protected RegisterFile registers(long reserved) {
    int scratch = X86Linkage.SCRATCH.number();
    int vectorScratch = X86Linkage.VECTOR_SCRATCH.number();
    long free = ~(reserved | RegisterFile.setOf(Register.RSP.number(), scratch, vectorScratch));
    return new RegisterFile(
        REGISTER_NAMES, GENERAL_REGISTERS & free, VECTOR_REGISTERS & free, scratch, vectorScratch);
  }

  @Override
  protected Selection.Rules rules(Selection selection, FunctionLinkage linkage, Machine machine) {
    return new Selector(selection, Features.of(machine), linkage);
  }

  @Override
  protected Emitter emitter(MachineFunction function, FunctionLinkage linkage, Machine machine) {
    return new Emitter(function, linkage, Features.of(machine).avx());
  }

  private record X86Forms(VectorUnit vectors) implements Forms {
    @Override
    public boolean takesNarrowBase(Compression compression) {
      return compression.base() == 0 && compression.shift() <= Address.MAX_SHIFT;
    }

    @Override
    public boolean isTwoAddress() {
      return true;
    }
  }
}
