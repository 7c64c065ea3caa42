package dev.tenon.codegen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineType;
import dev.tenon.codegen.pass.Passes;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Stress;
import dev.tenon.testkit.TestContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class StressedPassesTest {
  private static final Machine MACHINE = new Machine("test", Set.of());

  /** Allocates, checks and lays out. */
  private static MachineFunction compile(
      MachineFunction function, long seed, Stress.Kind... kinds) {
    Function unused = IrParser.parse("func @f() {\nreturn\n}\n", MACHINE).getFirst();
    CodeUnit unit = new CodeUnit(unused, MACHINE);
    unit.put(MachineFunction.class, function);
    for (Pass pass : List.of(Passes.ALLOCATION, Passes.VALIDATION, Passes.LAYOUT)) {
      pass.run(unit, new TestContext().under(new Stress(Set.of(kinds), seed)));
    }
    return function;
  }

  /** Eight values of each class are alive at once, on a machine that has room for them. */
  private static MachineFunction crowded() {
    TestMachine machine = new TestMachine(12, 12);
    MachineBlock block = machine.block(1);
    int[] values = new int[16];
    for (int i = 0; i < values.length; i++) {
      values[i] = machine.define(block, i % 2 == 0 ? MachineType.INT64 : MachineType.FLOAT64);
    }
    machine.use(block, values);
    return machine.function;
  }

  @Example
  void withFewRegistersValuesOfBothClassesAreSpilled() {
    assertEquals(0, compile(crowded(), 1).frame().size());
    MachineFunction starved = compile(crowded(), 1, Stress.Kind.REGISTERS);
    assertTrue(Long.bitCount(starved.registers().general()) <= 2);
    assertTrue(Long.bitCount(starved.registers().floating()) <= 2);
    assertTrue(starved.frame().size() >= 12 * Long.BYTES, starved::toString);
  }

  @Example
  void layoutsDifferByTheSeedAndByNothingElse() {
    Set<String> seen = new HashSet<>();
    for (int seed = 0; seed < 20; seed++) {
      MachineFunction function = compile(RandomFunction.generate(3, 40), seed, Stress.Kind.ORDER);
      assertEquals(
          function.toString(),
          compile(RandomFunction.generate(3, 40), seed, Stress.Kind.ORDER).toString());
      seen.add(function.layout().stream().map(MachineBlock::id).toList().toString());
    }
    assertEquals(20, seen.size());
  }

  @Property(tries = 1000, seed = "4", shrinking = ShrinkingMode.OFF)
  void randomFunctionsPassTheCheckerAndLoseNoBlock(@ForAll long seed) {
    MachineFunction function =
        compile(RandomFunction.generate(seed, 30), seed, Stress.Kind.REGISTERS, Stress.Kind.ORDER);
    assertSame(function.entry(), function.layout().getFirst());
    for (MachineBlock block : function.layout()) {
      for (int edge = 0; edge < block.successorCount(); edge++) {
        assertTrue(function.layout().contains(block.target(edge)), function::toString);
      }
    }
  }
}
