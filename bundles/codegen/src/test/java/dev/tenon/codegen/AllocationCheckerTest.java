package dev.tenon.codegen;

import static dev.tenon.codegen.mir.MachineType.INT64;
import static dev.tenon.codegen.mir.MachineType.REFERENCE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.codegen.check.AllocationChecker;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.ReferenceMap;
import dev.tenon.codegen.mir.RegisterClass;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case allocates a function, which passes, and then plants a fault in it. */
class AllocationCheckerTest {
  private final TestMachine machine = new TestMachine(4, 2);
  private final MachineBlock entry = machine.block(1);
  private final int object = machine.define(entry, REFERENCE);

  @Test
  void aWrongRegisterIsReportedWithItsBlockInstructionAndValue() {
    int other = machine.define(entry, INT64);
    MachineInstruction use = machine.add(entry, "store").use(object).use(other);
    machine.allocate();
    use.setPlace(0, use.place(1));

    assertEquals(
        "bad allocation in test, b0, instruction 2 (store use v0@r1, use v1@r1): "
            + "a use expects v0 in r1, which holds v1",
        fault());
  }

  @Test
  void aMissingStore() {
    machine.call(entry).state(object);
    machine.allocate();
    entry.instructions().removeIf(instruction -> instruction.payload() instanceof Move);
    assertFault("expects v0 in stack+0");
  }

  @Test
  void aRegisterReadAfterACallDestroyedIt() {
    int number = machine.define(entry, INT64);
    machine.call(entry);
    MachineInstruction use = machine.add(entry, "use").use(number);
    machine.allocate();
    use.setPlace(0, entry.instructions().get(1).place(0));
    entry.instructions().remove(entry.instructions().size() - 2);
    assertFault("a use expects v1");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void eitherCopyOfAReferenceLeftOutOfAMap(int kept) {
    machine.call(entry);
    machine.use(entry, object);
    MachineInstruction poll = machine.add(entry, "poll").safepoint();
    machine.use(entry, object);
    machine.call(entry).state(object);
    machine.allocate();
    poll.setReferenceMap(map(poll.referenceMap().place(kept)));
    assertFault("a reference that a reference map left out");
  }

  @Test
  void aMapThatListsSomethingElse() {
    int number = machine.define(entry, INT64);
    MachineInstruction poll = machine.add(entry, "poll").safepoint().state(object, number);
    machine.allocate();
    poll.setReferenceMap(map(poll.statePlaces()));
    assertFault("an entry of the reference map expects v0 in r1, which holds v1");
  }

  @Test
  void aMapThatListsAPlaceTwice() {
    MachineInstruction poll = machine.add(entry, "poll").safepoint().state(object);
    machine.allocate();
    poll.setReferenceMap(map(0, 0));
    assertFault("an entry of the reference map");
  }

  @Test
  void aResultInTheRegisterOfAStateValue() {
    MachineInstruction load =
        machine.add(entry, "load").use(object).def(machine.value(INT64)).state(object);
    machine.allocate();
    load.setPlace(1, load.place(0));
    assertFault("a state value expects v0");
  }

  @Test
  void aTemporaryInTheRegisterOfAUse() {
    MachineInstruction instruction =
        machine.add(entry, "op").use(object).temp(RegisterClass.GENERAL);
    machine.allocate();
    instruction.setPlace(1, instruction.place(0));
    assertFault("a use expects v0");
  }

  @Test
  void aTwoAddressResultElsewhere() {
    MachineInstruction instruction =
        machine.add(entry, "op").use(object).defReusing(machine.value(INT64), 0);
    machine.allocate();
    instruction.setPlace(1, 3);
    assertFault("operand 1 cannot be in r3");
  }

  @Test
  void aSpillIntoAFrameArea() {
    int area = machine.function.frame().newArea(16);
    machine.allocate();
    int place = Place.stack(machine.function.frame().areaOffset(area));
    entry.add(new MachineInstruction(new Move(object, 0, place)));
    assertFault("v0 cannot be put in stack+0");
  }

  @Test
  void aRegisterThatOnlyTheSecondIterationFindsOverwritten() {
    MachineBlock loop = machine.block(10);
    entry.addSuccessor(loop, 1);
    MachineInstruction use = machine.add(loop, "use").use(object);
    MachineInstruction define = machine.add(loop, "define").def(machine.value(INT64));
    loop.addSuccessor(loop, 1);
    machine.allocate();
    define.setPlace(0, use.place(0));
    assertFault("b1, instruction 0");
  }

  @Test
  void aParameterThatArrivesElsewhere() {
    MachineBlock next = machine.block(1);
    entry.addSuccessor(next, 1, object);
    machine.use(next, machine.parameter(next, REFERENCE));
    machine.allocate();
    next.setParameterPlace(0, 3);
    assertFault("an argument expects v0 in r3");
  }

  @Test
  void aHandlerThatReadsTheResultOfItsCall() {
    MachineBlock normal = machine.block(1);
    MachineBlock handler = machine.block(0);
    int result = machine.value(INT64);
    machine.call(entry).defFixed(result, 0);
    entry.addSuccessor(normal, 1);
    entry.addExceptionalSuccessor(handler, 0);
    machine.allocate();
    machine.add(handler, "use").use(result).setPlace(0, 0);
    assertFault("b2, instruction 0");
  }

  private ReferenceMap map(int... places) {
    int[] values = new int[places.length];
    Arrays.fill(values, object);
    return new ReferenceMap(places, values);
  }

  private String fault() {
    return String.valueOf(
        assertThrows(IllegalStateException.class, () -> AllocationChecker.check(machine.function))
            .getMessage());
  }

  private void assertFault(String expected) {
    String message = fault();
    assertTrue(message.contains(expected), message);
  }
}
