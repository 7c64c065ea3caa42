package dev.tenon.codegen;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.codegen.allocate.RegisterAllocator;
import dev.tenon.codegen.check.AllocationChecker;
import dev.tenon.codegen.layout.BlockLayout;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import java.util.HashSet;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RandomAllocationTest {
  @Property(tries = 2000, seed = "1", shrinking = ShrinkingMode.OFF)
  void smallFunctionsPassTheChecker(@ForAll long seed) {
    allocateAndCheck(RandomFunction.generate(seed, 8));
  }

  @Property(tries = 300, seed = "2", shrinking = ShrinkingMode.OFF)
  void largeFunctionsPassTheChecker(@ForAll long seed) {
    allocateAndCheck(RandomFunction.generate(seed, 60));
  }

  @Property(tries = 500, seed = "3", shrinking = ShrinkingMode.OFF)
  void theLayoutHasEveryTargetOnceAndTheEntryFirst(@ForAll long seed) {
    MachineFunction function = RandomFunction.generate(seed, 30);
    RegisterAllocator.allocate(function);
    BlockLayout.arrange(function);

    Set<MachineBlock> laidOut = new HashSet<>(function.layout());
    assertEquals(function.layout().size(), laidOut.size());
    assertSame(function.entry(), function.layout().getFirst());
    for (MachineBlock block : laidOut) {
      for (int edge = 0; edge < block.successorCount(); edge++) {
        assertTrue(laidOut.contains(block.target(edge)), function::toString);
        MachineBlock passed = block.successor(edge);
        for (; passed.isSkipped(); passed = passed.successor(0)) {
          assertTrue(passed.instructions().isEmpty(), function::toString);
        }
      }
    }
  }

  private static void allocateAndCheck(MachineFunction function) {
    RegisterAllocator.allocate(function);
    assertDoesNotThrow(() -> AllocationChecker.check(function), function::toString);
  }
}
