package dev.tenon.codegen;

import static dev.tenon.codegen.TestMachine.moves;
import static dev.tenon.codegen.mir.MachineType.FLOAT64;
import static dev.tenon.codegen.mir.MachineType.INT32;
import static dev.tenon.codegen.mir.MachineType.INT64;
import static dev.tenon.codegen.mir.MachineType.REFERENCE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.ReferenceMap;
import dev.tenon.codegen.mir.RegisterFile;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Where the moves go. Most cases fill in {@code entry; loop { body }; exit}. */
class AllocationQualityTest {
  private static final double HOT = 100;
  private static final int REGISTERS = 6;

  private final TestMachine machine = new TestMachine(REGISTERS, 4);
  private final MachineBlock entry = machine.block(1);
  private final MachineBlock loop = machine.block(HOT);
  private final MachineBlock exit = machine.block(1);

  @Test
  void theMovesOfARareArgumentAreAsRareAsItsEdge() {
    int counter = enterLoop();
    int usual = machine.define(loop, REFERENCE);
    int rare = machine.define(loop, REFERENCE);
    MachineBlock merge = machine.block(HOT);
    machine.add(loop, "branch");
    loop.addSuccessor(merge, 0.9999, usual);
    loop.addSuccessor(merge, 0.0001, rare);
    machine.use(merge, machine.parameter(merge, REFERENCE));
    closeLoop(merge, increment(merge, counter));
    machine.allocate();

    assertEquals(HOT * 0.0001, loop.successor(1).frequency(), 1e-6);
    assertEquals(List.of(), hotMoves());
  }

  @Test
  void aColdCallPutsNoMovesOnTheHotPath() {
    int array = machine.define(entry, REFERENCE);
    int neededLater = machine.define(entry, REFERENCE);
    int counter = enterLoop();
    MachineBlock fast = machine.block(HOT);
    MachineBlock slow = machine.block(HOT / 10_000);
    MachineBlock merge = machine.block(HOT);
    machine.use(loop, array);
    machine.branch(loop, fast, 0.9999, slow);
    fast.addSuccessor(merge, 1, machine.define(fast, REFERENCE));
    int allocated = machine.value(REFERENCE);
    machine.call(slow).state(array, counter).defFixed(allocated, 0);
    slow.addSuccessor(merge, 1, allocated);
    machine.use(merge, machine.parameter(merge, REFERENCE), array);
    closeLoop(merge, increment(merge, counter));
    machine.use(exit, neededLater);
    machine.allocate();

    assertEquals(List.of(), spillCode(machine.movesAtLeastAsHotAs(1)));
    assertEquals(List.of(), hotMoves());
    assertEquals(3, stores(moves(slow)).size());
  }

  @Test
  void valuesThatALoopDoesNotUseAreSpilledOutsideIt() {
    int[] bystanders = defineMany(entry, REGISTERS - 1);
    int counter = enterLoop();
    machine.use(loop, defineMany(loop, REGISTERS - 2));
    machine.add(loop, "guard").state(bystanders);
    closeLoop(loop, increment(loop, counter));
    machine.use(exit, bystanders);
    machine.allocate();

    assertEquals(List.of(), hotMoves());
    assertEquals(REGISTERS - 2, stores(moves(entry)).size());
  }

  @Test
  void aValueThatALoopUsesIsReloadedBeforeIt() {
    int value = machine.define(entry, INT64);
    machine.call(entry);
    int counter = enterLoop();
    machine.use(loop, value);
    closeLoop(loop, increment(loop, counter));
    machine.allocate();

    assertEquals(List.of(), hotMoves());
  }

  @Test
  void aValueThatCrossesHotCallsIsStoredOnce() {
    int value = machine.define(entry, REFERENCE);
    entry.addSuccessor(loop, 1);
    for (int i = 0; i < 3; i++) {
      machine.use(loop, value);
      machine.call(loop);
    }
    closeLoop(loop);
    machine.allocate();

    assertEquals(1, stores(machine.movesAtLeastAsHotAs(0)).size());
    assertEquals(1, stores(moves(entry)).size());
    assertEquals(3, hotMoves().size());
  }

  @Test
  void theValueUsedRarelyIsTheOneEvicted() {
    int[] often = defineMany(entry, REGISTERS - 1);
    int rarely = machine.define(entry, INT64);
    MachineBlock rare = machine.block(HOT / 50);
    MachineBlock latch = machine.block(HOT);
    entry.addSuccessor(loop, 1);
    machine.use(loop, machine.define(loop, INT64));
    machine.branch(loop, rare, 0.02, latch);
    machine.use(rare, rarely);
    rare.addSuccessor(latch, 1);
    machine.use(latch, often);
    closeLoop(latch);
    machine.allocate();

    assertEquals(List.of(), hotMoves());
    assertEquals(List.of(rarely), moves(rare).stream().map(Move::value).toList());
  }

  @Test
  void aConstantIsMadeBeforeTheLoopAndNeverStored() {
    int constant = machine.function.newConstant(FLOAT64, 1.5);
    entry.addSuccessor(loop, 1);
    machine.use(loop, constant);
    closeLoop(loop);
    machine.call(exit);
    machine.use(exit, constant);
    machine.allocate();

    assertEquals(List.of(), hotMoves());
    assertEquals(
        List.of(Place.CONSTANT, Place.CONSTANT),
        machine.movesAtLeastAsHotAs(0).stream().map(Move::from).toList());
  }

  @Test
  void accumulatorsKeepTheirRegistersThroughBothArmsOfABranch() {
    int total = enterLoop();
    MachineBlock left = machine.block(HOT / 2);
    MachineBlock right = machine.block(HOT / 2);
    MachineBlock merge = machine.block(HOT);
    machine.branch(loop, left, 0.5, right);
    left.addSuccessor(merge, 1, machine.sum(left, machine.define(left, INT32), total));
    int temporary = machine.define(right, INT32);
    right.addSuccessor(merge, 1, machine.sum(right, total, temporary));
    closeLoop(merge, machine.parameter(merge, INT32));
    machine.allocate();

    assertEquals(List.of(), hotMoves());
  }

  @Test
  void invariantsLeaveTheRegistersThatALoopInsistsOn() {
    int invariant = machine.value(INT64);
    machine.add(entry, "enter").defFixed(invariant, 0);
    entry.addSuccessor(loop, 1);
    int dividend = machine.define(loop, INT64);
    machine.add(loop, "divide").useFixed(dividend, 0).use(invariant).tempFixed(1).clobber(1);
    closeLoop(loop);
    machine.allocate();

    assertEquals(List.of(), hotMoves());
  }

  @Test
  void aParameterInMemorySharesItsSlotWithItsArgument() {
    int carried = enterLoop();
    machine.call(loop).state(carried);
    int next = machine.define(loop, INT32);
    machine.call(loop).state(next);
    closeLoop(loop, next);
    machine.allocate();

    assertEquals(1, hotMoves().size());
    assertEquals(Long.BYTES, machine.function.frame().size());
  }

  @Test
  void theOneRegisterThatCallsSpareGoesToTheLoopCounter() {
    long clobbers = machine.function.registers().allocatable() & ~RegisterFile.setOf(3);
    int[] bystanders = defineMany(entry, 3);
    int counter = enterLoop();
    machine.add(loop, "call").clobber(clobbers).state(bystanders);
    closeLoop(loop, increment(loop, counter));
    machine.allocate();

    assertEquals(3, loop.parameterPlace(0));
    assertEquals(List.of(), hotMoves());
  }

  @Test
  void anIdleParameterOfACrowdedLoopStaysInMemory() {
    int idle = enterLoop();
    machine.use(loop, defineMany(loop, REGISTERS));
    closeLoop(loop, idle);
    machine.use(exit, idle);
    machine.allocate();

    assertEquals(List.of(), hotMoves());
  }

  @Test
  void slotsAreReused() {
    for (int i = 0; i < 10; i++) {
      int value = machine.define(entry, INT64);
      machine.call(entry);
      machine.use(entry, value);
    }
    machine.allocate();

    assertEquals(Long.BYTES, machine.function.frame().size());
  }

  @Test
  void aStackArgumentIsItsOwnSpillSlot() {
    int argument = machine.value(REFERENCE);
    machine.add(entry, "enter").defFixed(argument, Place.incoming(8));
    machine.use(entry, argument);
    MachineInstruction call = machine.call(entry).state(argument);
    machine.allocate();

    assertEquals(0, machine.function.frame().size());
    assertEquals(Set.of(Place.incoming(8)), places(call.referenceMap()));
  }

  @Test
  void statesForceNoReloadsAndShareTheirPlaces() {
    int[] state = defineMany(entry, 3 * REGISTERS);
    MachineInstruction first = machine.add(entry, "guard").state(state);
    MachineInstruction second = machine.add(entry, "guard").state(state);
    machine.allocate();

    assertEquals(moves(entry), stores(moves(entry)));
    assertEquals(2 * REGISTERS, moves(entry).size());
    assertSame(first.statePlaces(), second.statePlaces());
  }

  @Test
  void aPollListsBothCopiesOfAReferenceAndAGuardOnlyItsOwn() {
    int object = machine.define(entry, REFERENCE);
    int other = machine.define(entry, REFERENCE);
    machine.call(entry);
    MachineInstruction reload = machine.add(entry, "use").use(object);
    MachineInstruction poll = machine.add(entry, "poll").safepoint();
    MachineInstruction guard = machine.add(entry, "guard").state(object, object);
    machine.call(entry).state(object, other);
    machine.allocate();

    assertEquals(3, poll.referenceMap().size());
    assertTrue(places(poll.referenceMap()).contains(reload.place(0)));
    assertArrayEquals(new int[] {reload.place(0), reload.place(0)}, guard.statePlaces());
    assertEquals(1, ReferenceMap.ofState(machine.function, guard).size());
  }

  /** Returns the loop's one parameter. */
  private int enterLoop() {
    entry.addSuccessor(loop, 1, machine.function.newConstant(INT32, 0));
    return machine.parameter(loop, INT32);
  }

  private void closeLoop(MachineBlock latch, int... arguments) {
    machine.add(latch, "branch");
    latch.addSuccessor(loop, 1 - 1 / HOT, arguments);
    latch.addSuccessor(exit, 1 / HOT);
  }

  private int increment(MachineBlock block, int value) {
    int result = machine.value(INT32);
    machine.add(block, "increment").use(value).defReusing(result, 0);
    return result;
  }

  private int[] defineMany(MachineBlock block, int count) {
    return IntStream.range(0, count).map(_ -> machine.define(block, INT64)).toArray();
  }

  private List<Move> hotMoves() {
    return machine.movesAtLeastAsHotAs(HOT / 4);
  }

  private static List<Move> stores(List<Move> moves) {
    return moves.stream().filter(move -> Place.isMemory(move.to())).toList();
  }

  private static List<Move> spillCode(List<Move> moves) {
    return moves.stream().filter(m -> Place.isMemory(m.to()) || Place.isMemory(m.from())).toList();
  }

  private static Set<Integer> places(ReferenceMap map) {
    return IntStream.range(0, map.size()).mapToObj(map::place).collect(Collectors.toSet());
  }
}
