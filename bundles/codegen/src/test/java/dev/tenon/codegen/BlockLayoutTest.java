package dev.tenon.codegen;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.tenon.codegen.layout.BlockLayout;
import dev.tenon.codegen.mir.MachineBlock;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlockLayoutTest {
  private final TestMachine machine = new TestMachine(3, 2);
  private final MachineBlock entry = block(1);

  @Test
  void theLikelySideFallsThroughAndColdBlocksComeLast() {
    MachineBlock cold = block(0.001);
    MachineBlock unlikely = block(0.2);
    MachineBlock likely = block(0.8);
    MachineBlock test = block(1);
    MachineBlock merge = block(1);
    machine.branch(entry, cold, 0.001, test);
    cold.addSuccessor(test, 1);
    machine.branch(test, unlikely, 0.2, likely);
    unlikely.addSuccessor(merge, 1);
    likely.addSuccessor(merge, 1);

    assertEquals(List.of(entry, test, likely, merge, unlikely, cold), arrange());
  }

  @Test
  void aLoopTestedAtTheTopIsRotatedAndAligned() {
    MachineBlock header = block(100);
    MachineBlock exit = block(1);
    MachineBlock body = block(99);
    entry.addSuccessor(header, 1);
    machine.branch(header, exit, 0.01, body);
    body.addSuccessor(header, 1);

    assertEquals(List.of(entry, body, header, exit), arrange());
    assertEquals(List.of(body), aligned());
  }

  @Test
  void aLoopTestedAtTheBottomStaysAsItIs() {
    MachineBlock header = block(100);
    MachineBlock slow = block(0.1);
    MachineBlock latch = block(100);
    MachineBlock exit = block(1);
    entry.addSuccessor(header, 1);
    machine.branch(header, slow, 0.001, latch);
    slow.addSuccessor(latch, 1);
    machine.branch(latch, exit, 0.01, header);

    assertEquals(List.of(entry, header, latch, exit, slow), arrange());
    assertEquals(List.of(header), aligned());
  }

  @Test
  void aLoopThatRarelyRepeatsIsNeitherRotatedNorAligned() {
    MachineBlock header = block(1.25);
    MachineBlock body = block(0.25);
    MachineBlock exit = block(1);
    entry.addSuccessor(header, 1);
    machine.branch(header, body, 0.2, exit);
    body.addSuccessor(header, 1);

    assertEquals(List.of(entry, header), arrange().subList(0, 2));
    assertEquals(List.of(), aligned());
  }

  @Test
  void nestedLoopsAreContiguous() {
    MachineBlock outer = block(10);
    MachineBlock exit = block(1);
    MachineBlock inner = block(90);
    MachineBlock outerLatch = block(9);
    MachineBlock body = block(81);
    MachineBlock side = block(24);
    MachineBlock innerLatch = block(81);
    entry.addSuccessor(outer, 1);
    machine.branch(outer, exit, 0.1, inner);
    machine.branch(inner, outerLatch, 0.1, body);
    machine.branch(body, side, 0.3, innerLatch);
    side.addSuccessor(innerLatch, 1);
    innerLatch.addSuccessor(inner, 1);
    outerLatch.addSuccessor(outer, 1);

    assertEquals(List.of(entry, side, body, innerLatch, inner, outerLatch, outer, exit), arrange());
    assertEquals(List.of(body), aligned());
  }

  @Test
  void aLoopWithTwoFrequentSidesStartsWhereTheyMeet() {
    MachineBlock header = block(100);
    MachineBlock exit = block(1);
    MachineBlock choice = block(99);
    MachineBlock right = block(55);
    MachineBlock left = block(44);
    MachineBlock meet = block(99);
    entry.addSuccessor(header, 1);
    machine.branch(header, exit, 0.01, choice);
    machine.branch(choice, left, 0.45, right);
    left.addSuccessor(meet, 1);
    right.addSuccessor(meet, 1);
    meet.addSuccessor(header, 1);

    assertEquals(List.of(entry, left, meet, header, choice, right, exit), arrange());
    assertEquals(List.of(left), aligned());
  }

  @Test
  void emptyBlocksAreSkippedUnlessTheySpin() {
    MachineBlock passage = machine.block(1);
    MachineBlock first = machine.block(100);
    MachineBlock second = machine.block(100);
    entry.addSuccessor(passage, 1);
    passage.addSuccessor(first, 1);
    first.addSuccessor(second, 1);
    second.addSuccessor(first, 1);

    assertEquals(List.of(entry, second), arrange());
    assertSame(second, entry.target(0));
    assertSame(second, second.target(0));
  }

  private MachineBlock block(double frequency) {
    MachineBlock block = machine.block(frequency);
    machine.add(block, "work");
    return block;
  }

  private List<MachineBlock> arrange() {
    machine.allocate();
    BlockLayout.arrange(machine.function);
    return machine.function.layout();
  }

  private List<MachineBlock> aligned() {
    return machine.function.layout().stream().filter(MachineBlock::isAligned).toList();
  }
}
