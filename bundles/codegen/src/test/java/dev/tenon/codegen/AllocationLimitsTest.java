package dev.tenon.codegen;

import static dev.tenon.codegen.mir.MachineType.INT64;
import static dev.tenon.codegen.mir.MachineType.REFERENCE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.codegen.layout.BlockLayout;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Place;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Functions that are malformed, awkward or very large. */
class AllocationLimitsTest {
  private final TestMachine machine = new TestMachine(3, 2);
  private final MachineBlock entry = machine.block(1);

  @Test
  void aValueDefinedOnOnePathOnlyIsRefused() {
    MachineBlock side = machine.block(0.5);
    MachineBlock merge = machine.block(1);
    machine.branch(entry, side, 0.5, merge);
    side.addSuccessor(merge, 1);
    machine.use(merge, machine.define(side, INT64));
    assertRefused("v0 is not defined on every path to b2");
  }

  @Test
  void aSecondDefinitionIsRefused() {
    machine.add(entry, "again").def(machine.define(entry, INT64));
    assertRefused("v0 is defined again in b0");
  }

  @Test
  void missingArgumentsAreRefused() {
    MachineBlock next = machine.block(1);
    machine.parameter(next, INT64);
    entry.addSuccessor(next, 1);
    assertRefused("b0 passes the wrong number of arguments to b1");
  }

  @Test
  void anInstructionThatNeedsTooManyRegistersIsRefused() {
    MachineInstruction greedy = new MachineInstruction("greedy");
    for (int i = 0; i < 4; i++) {
      greedy.use(machine.define(entry, INT64));
    }
    entry.add(greedy);
    assertRefused("there are not enough registers");
  }

  @Test
  void parametersInMemoryCanRotate() {
    int count = 5;
    MachineBlock loop = machine.block(10);
    entry.addSuccessor(
        loop, 1, IntStream.range(0, count).map(i -> machine.define(entry, REFERENCE)).toArray());
    int[] parameters =
        IntStream.range(0, count).map(i -> machine.parameter(loop, REFERENCE)).toArray();
    machine.call(loop).state(parameters);
    loop.addSuccessor(
        loop, 1, IntStream.range(0, count).map(i -> parameters[(i + 1) % count]).toArray());
    machine.allocate();

    assertTrue(Place.isMemory(loop.parameterPlace(0)));
    assertEquals((count + 1) * Long.BYTES, machine.function.frame().size());
  }

  @Test
  void tenThousandBlocksInARowNeedNoDeepStack() {
    int value = machine.define(entry, REFERENCE);
    MachineBlock block = entry;
    for (int i = 0; i < 5000; i++) {
      MachineBlock slow = machine.block(1e-6);
      MachineBlock next = machine.block(1);
      machine.use(block, value);
      machine.branch(block, slow, 1e-6, next);
      machine.call(slow);
      slow.addSuccessor(next, 1);
      block = next;
    }
    machine.use(block, value);
    machine.allocate();
    BlockLayout.arrange(machine.function);

    assertEquals(0, machine.movesAtLeastAsHotAs(0.5).size());
    assertEquals(10_001, machine.function.layout().size());
  }

  private void assertRefused(String expected) {
    String message =
        String.valueOf(
            assertThrows(IllegalArgumentException.class, machine::allocate).getMessage());
    assertTrue(message.contains(expected), message);
  }
}
