package dev.tenon.codegen.pass;

import dev.tenon.codegen.allocate.RegisterAllocator;
import dev.tenon.codegen.check.AllocationChecker;
import dev.tenon.codegen.layout.BlockLayout;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Pass;

/** The passes between selection and encoding. Each works on the unit's {@link MachineFunction}. */
public final class Passes {
  public static final Pass ALLOCATION =
      Pass.of(
          Description.of("allocation", "Gives each value its registers and stack slots.")
              .requiring(Description.SELECTED)
              .providing(Description.ALLOCATED)
              .breaking(Description.SELECTED),
          (unit, _) -> RegisterAllocator.allocate(unit.get(MachineFunction.class)));

  public static final Pass VALIDATION =
      Pass.of(
          Description.of("validation", "When verifying, checks the allocation and reference maps.")
              .requiring(Description.ALLOCATED),
          Passes::validate);

  public static final Pass LAYOUT =
      Pass.of(
          Description.of("layout", "Orders the blocks so that hot paths fall through.")
              .requiring(Description.ALLOCATED)
              .providing(Description.LAID_OUT)
              .breaking(Description.ALLOCATED),
          (unit, _) -> BlockLayout.arrange(unit.get(MachineFunction.class)));

  private Passes() {}

  private static void validate(CodeUnit unit, Context context) {
    if (context.verifying()) {
      AllocationChecker.check(unit.get(MachineFunction.class));
    }
  }
}
