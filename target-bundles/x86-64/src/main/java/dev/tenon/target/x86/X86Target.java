package dev.tenon.target.x86;

import dev.tenon.code.MachineCode;
import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.codegen.pass.Passes;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Denial;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Support;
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
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Compiles lowered functions for x86-64: selection, register allocation, layout and emission. */
@Component(service = Target.class)
public final class X86Target implements Target {
  /** A manifest cannot hold an empty value. */
  private static final String NOTHING = "nothing";

  private static final Option<String> DENY =
      Option.text(
          "deny", NOTHING, "Ops and forms to do without, which tests what stands in for them.");

  private static final Description DESCRIPTION =
      Description.of(X86Linkage.ARCHITECTURE, "Generates code for x86-64 processors.")
          .withOptions(DENY)
          .requiring(Description.LOWERED, Description.RESHAPED);

  private static final List<Pass> PASSES =
      List.of(
          Pass.of(
              Description.of("selection", "Chooses x86-64 instructions.")
                  .requiring(Description.RESHAPED)
                  .providing(Description.SELECTED)
                  .breaking(Description.RESHAPED),
              X86Target::select),
          Passes.ALLOCATION,
          Passes.VALIDATION,
          Passes.LAYOUT,
          Pass.of(
              Description.of("encoding", "Writes the bytes, and the sites that the host needs.")
                  .requiring(Description.LAID_OUT)
                  .providing(Description.ENCODED)
                  .breaking(Description.LAID_OUT),
              X86Target::encode));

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

  private final @Nullable Denial denial;

  /** The target with all that the processor has. */
  public X86Target() {
    this.denial = null;
  }

  private X86Target(Denial denial) {
    this.denial = denial;
  }

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public boolean supports(Op op, Kind kind, Machine machine) {
    return Features.of(machine).supports(op) && (denial == null || !denial.denies(op, kind));
  }

  @Override
  public Forms forms(Machine machine) {
    Forms forms = new X86Forms(new Vectors(Features.of(machine)));
    return denial == null ? forms : denial.restrict(forms);
  }

  @Override
  public Target configured(Option.Values options) {
    String names = options.of(DENY);
    return names.equals(NOTHING) ? this : new X86Target(new Denial(names));
  }

  @Override
  public List<Pass> passes() {
    return PASSES;
  }

  @Override
  public Map<String, Set<String>> cpus() {
    return CPUS;
  }

  private static void select(CodeUnit unit, Context context) {
    Function function = unit.function();
    Features features = Features.of(unit.machine());
    FunctionLinkage linkage = ((X86Linkage) context.linkage()).link(function);
    RegisterFile registers = registers(linkage);

    if (context.verifying()) {
      new Support(context.target(), unit.machine()).require(function);
    }
    Selection selection =
        new Selection(
            function, registers, linkage.threadRegister().number(), linkage.faultingBytes());
    linkage.areas().forEach(selection::area);
    MachineFunction machine = selection.run(new Selector(selection, features, linkage, registers));
    machine.frame().preserve(MachineRegister.setOf(linkage.calleeSaved()));
    unit.put(MachineFunction.class, machine);
    unit.put(Selection.class, selection);
    unit.put(FunctionLinkage.class, linkage);
  }

  private static void encode(CodeUnit unit, Context context) {
    boolean avx = Features.of(unit.machine()).avx();
    Emitter emitter =
        new Emitter(unit.get(MachineFunction.class), unit.get(FunctionLinkage.class), avx);
    unit.put(
        MachineCode.class, emitter.emit(unit.get(Selection.class).areaOffsets(), context.stress()));
  }

  private static RegisterFile registers(FunctionLinkage linkage) {
    int scratch = X86Linkage.SCRATCH.number();
    int vectorScratch = X86Linkage.VECTOR_SCRATCH.number();
    long reserved =
        MachineRegister.setOf(linkage.reservedRegisters())
            | RegisterFile.setOf(Register.RSP.number(), scratch, vectorScratch);
    return new RegisterFile(
        REGISTER_NAMES,
        GENERAL_REGISTERS & ~reserved,
        VECTOR_REGISTERS & ~reserved,
        scratch,
        vectorScratch);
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
