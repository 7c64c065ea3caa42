package org.example.__package__;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.RegisterFile;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoopAlignmentTest {
  private static final RegisterFile REGISTERS =
      new RegisterFile(List.of("r0", "r1", "f0", "f1"), 0b0001, 0b0100, 1, 3);

  @Test
  void onlyTheBusyLoopIsAligned() {
    MachineFunction function = new MachineFunction("loops", REGISTERS);
    MachineBlock entry = function.newBlock(1);
    MachineBlock busy = function.newBlock(10);
    MachineBlock idle = function.newBlock(1.25);
    MachineBlock exit = function.newBlock(1);
    entry.addSuccessor(busy, 1);
    busy.addSuccessor(busy, 0.9);
    busy.addSuccessor(idle, 0.1);
    idle.addSuccessor(idle, 0.2);
    idle.addSuccessor(exit, 0.8);
    function.setLayout(List.of(entry, busy, idle, exit));

    assertEquals(1, LoopAlignment.align(function, 2));
    assertEquals(
        List.of(busy), function.layout().stream().filter(MachineBlock::isAligned).toList());
  }
}
