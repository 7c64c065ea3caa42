package dev.tenon.codegen.pass;

import dev.tenon.code.MachineCode;
import dev.tenon.code.MachineIr;
import dev.tenon.codegen.emit.CpuEmitter;
import dev.tenon.codegen.link.FunctionConventions;
import dev.tenon.codegen.link.MachineRegister;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.RegisterFile;
import dev.tenon.codegen.select.Selection;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Denial;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Forms;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Support;
import dev.tenon.plugin.Target;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A target that compiles lowered functions by selection, register allocation, layout and emission.
 * It has the option {@code deny}.
 *
 * @param <L> what the target asks of a linkage for one function
 */
@ConsumerType
public abstract class CpuTarget<L extends FunctionConventions> implements Target {
  /** A manifest cannot hold an empty value. */
  private static final String NOTHING = "nothing";

  private static final Option<String> DENY =
      Option.text(
          "deny", NOTHING, "Ops and forms to do without, which tests what stands in for them.");

  private final Description description;
  private final Class<L> linkageType;
  private final List<Pass> passes;

  /**
   * Makes the passes.
   *
   * @param architecture the target's name
   * @param title the instruction set's name in a sentence
   * @param linkageType the key under which a unit holds the result of {@link #link}
   */
  @SuppressWarnings("this-escape") // No pass runs before the target is made.
  protected CpuTarget(String architecture, String title, Class<L> linkageType) {
    this.linkageType = linkageType;
    description =
        Description.of(architecture, "Generates code for " + title + " processors.")
            .withOptions(DENY)
            .requiring(Description.LOWERED, Description.RESHAPED);
    passes =
        List.of(
            Pass.of(
                Description.of("selection", "Chooses " + title + " instructions.")
                    .requiring(Description.RESHAPED)
                    .providing(Description.SELECTED)
                    .breaking(Description.RESHAPED),
                this::select),
            Passes.ALLOCATION,
            Passes.VALIDATION,
            Passes.LAYOUT,
            Pass.of(
                Description.of("encoding", "Writes the bytes, and the sites that the host needs.")
                    .requiring(Description.LAID_OUT)
                    .providing(Description.ENCODED)
                    .breaking(Description.LAID_OUT),
                this::encode));
  }

  /** Asks a linkage for this architecture about one function. */
  protected abstract L link(Linkage linkage, Function function);

  /** The registers, given the set of those that the linkage reserves. */
  protected abstract RegisterFile registers(long reserved);

  /** The rules for one function. */
  protected abstract Selection.Rules rules(Selection selection, L linkage, Machine machine);

  /** What writes one function. */
  protected abstract CpuEmitter<?> emitter(MachineFunction function, L linkage, Machine machine);

  @Override
  public Description description() {
    return description;
  }

  @Override
  public List<Pass> passes() {
    return passes;
  }

  @Override
  public Target configured(Option.Values options) {
    String names = options.of(DENY);
    return names.equals(NOTHING) ? this : new Restricted(this, new Denial(names));
  }

  private void select(CodeUnit unit, Context context) {
    Function function = unit.function();
    L linkage = link(context.linkage(), function);
    RegisterFile registers = registers(MachineRegister.setOf(linkage.reservedRegisters()));
    if (context.verifying()) {
      new Support(context.target(), unit.machine()).require(function);
    }
    Selection selection =
        new Selection(
            function, registers, linkage.threadRegister().number(), linkage.faultingBytes());
    linkage.areas().forEach(selection::area);
    MachineFunction machine = selection.run(rules(selection, linkage, unit.machine()));
    machine.frame().preserve(MachineRegister.setOf(linkage.calleeSaved()));
    unit.put(MachineFunction.class, machine);
    unit.put(Selection.class, selection);
    unit.put(linkageType, linkage);
    if (context.listing()) {
      unit.put(MachineIr.class, () -> unit.get(MachineFunction.class).toString());
    }
  }

  private void encode(CodeUnit unit, Context context) {
    CpuEmitter<?> emitter =
        emitter(unit.get(MachineFunction.class), unit.get(linkageType), unit.machine());
    if (context.listing()) {
      emitter.assembly().list();
    } else if (unit.function().compilation().isProfiled()) {
      emitter.assembly().locate();
    }
    unit.put(
        MachineCode.class, emitter.emit(unit.get(Selection.class).areaOffsets(), context.stress()));
  }

  /** A target that states less than it can do. */
  private record Restricted(Target whole, Denial denial) implements Target {
    @Override
    public Description description() {
      return whole.description();
    }

    @Override
    public boolean supports(Op op, Kind kind, Machine machine) {
      return whole.supports(op, kind, machine) && !denial.denies(op, kind);
    }

    @Override
    public Forms forms(Machine machine) {
      return denial.restrict(whole.forms(machine));
    }

    @Override
    public Target configured(Option.Values options) {
      return whole.configured(options);
    }

    @Override
    public List<Pass> passes() {
      return whole.passes();
    }

    @Override
    public Map<String, Set<String>> cpus() {
      return whole.cpus();
    }

    @Override
    public @Nullable String usualCpu() {
      return whole.usualCpu();
    }

    @Override
    public String architecture() {
      return whole.architecture();
    }
  }
}
