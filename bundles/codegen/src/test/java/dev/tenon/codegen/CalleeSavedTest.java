package dev.tenon.codegen;

import static dev.tenon.codegen.mir.MachineType.INT64;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.codegen.allocate.RegisterAllocator;
import dev.tenon.codegen.check.AllocationChecker;
import dev.tenon.codegen.mir.Frame;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Move;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/**
 * On a machine whose three lowest registers, which the allocator would prefer, are the caller's.
 */
class CalleeSavedTest {
  private static final long CALLEE_SAVED = 0b111;

  private final TestMachine machine = new TestMachine(7, 2);
  private final Frame frame = machine.function.frame();
  private final MachineBlock entry = machine.block(1);

  CalleeSavedTest() {
    frame.preserve(CALLEE_SAVED);
  }

  @Test
  void aLeafThatFitsInTheOthersSavesNone() {
    keepAtOnce(4);
    machine.allocate();
    assertEquals(0, frame.saved());
    assertTrue(frame.isLeaf());
  }

  @Test
  void theyAreTakenOneByOneBeforeAnythingIsSpilled() {
    keepAtOnce(6);
    machine.allocate();
    assertEquals(2, Long.bitCount(frame.saved()));
    assertEquals(0, frame.size());
  }

  @Test
  void whatALoopKeepsAcrossItsCallStaysInThem() {
    MachineBlock loop = machine.block(100);
    int invariant = machine.define(entry, INT64);
    entry.addSuccessor(loop, 1, machine.define(entry, INT64));
    int counter = machine.parameter(loop, INT64);
    call(loop);
    int next = machine.sum(loop, counter, invariant);
    machine.add(loop, "branch");
    loop.addSuccessor(loop, 0.99, next);
    loop.addSuccessor(machine.block(1), 0.01);
    machine.allocate();

    assertEquals(List.of(), machine.movesAtLeastAsHotAs(50), machine.function::toString);
    assertEquals(2, Long.bitCount(frame.saved()));
    assertEquals(0, frame.size());
    assertFalse(frame.isLeaf());
  }

  @Test
  void oneThatACallClobbersIsLeftToTheCallee() {
    call(entry).clobber(CALLEE_SAVED);
    machine.allocate();
    assertEquals(0, frame.saved());
  }

  @Test
  void oneThatAnotherInstructionClobbersOrBorrowsIsSaved() {
    machine.add(entry, "divide").clobber(0b001).tempFixed(2);
    machine.allocate();
    assertEquals(0b101, frame.saved());
  }

  @Test
  void theCheckerFindsAResultInOneThatIsNotSaved() {
    machine.define(entry, INT64);
    machine.allocate();
    entry.instructions().getFirst().setPlace(0, 1);
    assertFault("r1 is the caller's, and the frame does not save it");
  }

  @Test
  void theCheckerFindsAMoveToOneThatIsNotSaved() {
    int value = machine.define(entry, INT64);
    machine.allocate();
    int from = entry.instructions().getFirst().place(0);
    entry.add(new MachineInstruction(new Move(value, from, 2)));
    assertFault("r2 is the caller's");
  }

  @Test
  void theCheckerFindsACallInALeaf() {
    machine.allocate();
    call(entry);
    assertFault("the frame is that of a function with no call");
  }

  @Property(tries = 300, seed = "4", shrinking = ShrinkingMode.OFF)
  void randomFunctionsSaveAllThatTheyWrite(@ForAll long seed) {
    MachineFunction function = RandomFunction.generate(seed, 20);
    function
        .frame()
        .preserve(function.registers().allocatable() & ((seed * 0x9E3779B97F4A7C15L) >>> 8));
    RegisterAllocator.allocate(function);
    assertDoesNotThrow(() -> AllocationChecker.check(function), function::toString);
  }

  private void keepAtOnce(int count) {
    int[] values = IntStream.range(0, count).map(_ -> machine.define(entry, INT64)).toArray();
    machine.use(entry, values);
  }

  private MachineInstruction call(MachineBlock block) {
    long clobbered = machine.function.registers().allocatable() & ~CALLEE_SAVED;
    return machine.add(block, "call").call().clobber(clobbered);
  }

  private void assertFault(String expected) {
    String message =
        assertThrows(IllegalStateException.class, () -> AllocationChecker.check(machine.function))
            .getMessage();
    assertTrue(message.contains(expected), message);
  }
}
