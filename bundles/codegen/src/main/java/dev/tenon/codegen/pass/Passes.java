package dev.tenon.codegen.pass;

import dev.tenon.codegen.allocate.RegisterAllocator;
import dev.tenon.codegen.check.AllocationChecker;
import dev.tenon.codegen.layout.BlockLayout;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Stress;
import java.util.ArrayList;
import java.util.List;

/** The passes between selection and encoding. Each works on the unit's {@link MachineFunction}. */
public final class Passes {
  /** The register allocator. */
  public static final Pass ALLOCATION =
      Pass.of(
          Description.of("allocation", "Gives each value its registers and stack slots.")
              .requiring(Description.SELECTED)
              .providing(Description.ALLOCATED)
              .breaking(Description.SELECTED),
          Passes::allocate);

  /** The allocator's checker, which runs only under {@code --verify}. */
  public static final Pass VALIDATION =
      Pass.of(
          Description.of("validation", "When verifying, checks the allocation and reference maps.")
              .requiring(Description.ALLOCATED),
          Passes::validate);

  /** Puts the blocks in their final order. */
  public static final Pass LAYOUT =
      Pass.of(
          Description.of("layout", "Orders the blocks so that hot paths fall through.")
              .requiring(Description.ALLOCATED)
              .providing(Description.LAID_OUT)
              .breaking(Description.ALLOCATED),
          Passes::layOut);

  private Passes() {}

  private static void allocate(CodeUnit unit, Context context) {
    MachineFunction function = unit.get(MachineFunction.class);
    Stress stress = context.stress();
    if (stress.has(Stress.Kind.REGISTERS)) {
      Scarcity.impose(function, stress);
    }
    function.shuffleWith(stress);
    RegisterAllocator.allocate(function);
  }

  private static void layOut(CodeUnit unit, Context context) {
    MachineFunction function = unit.get(MachineFunction.class);
    BlockLayout.arrange(function);
    if (context.stress().has(Stress.Kind.ORDER)) {
      List<MachineBlock> layout = new ArrayList<>(function.layout());
      context.stress().shuffle(layout.subList(1, layout.size()));
      function.setLayout(layout);
    }
  }

  private static void validate(CodeUnit unit, Context context) {
    if (context.verifying()) {
      AllocationChecker.check(unit.get(MachineFunction.class));
    }
  }
}
