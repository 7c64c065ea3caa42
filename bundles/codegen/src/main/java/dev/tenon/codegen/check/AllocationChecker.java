package dev.tenon.codegen.check;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineInstruction.Constraint;
import dev.tenon.codegen.mir.MachineInstruction.Role;
import dev.tenon.codegen.mir.MachineType;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.ReferenceMap;
import dev.tenon.codegen.mir.RegisterFile;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Proves that an allocated function reads the right value everywhere, on every path.
 *
 * <p>The checker runs the function symbolically, with a value's name for its contents. Where paths
 * join, a place keeps its contents only if they agree. At a safepoint the reference map must be
 * true, and every reference that it omits is taken to be ruined by a moving collector. Contents
 * only ever shrink as more paths are seen, so a fault found on the way is a real one. No register
 * that the caller owns may be written unless the frame saves it.
 */
public final class AllocationChecker {
  private final MachineFunction function;
  private final RegisterFile registers;
  private final long scratch;
  private final @Nullable Contents[] entries;
  private final BitSet pending = new BitSet();
  private MachineBlock block;
  private int index;
  private Contents contents;

  private AllocationChecker(MachineFunction function) {
    this.function = function;
    registers = function.registers();
    scratch = RegisterFile.setOf(registers.generalScratch(), registers.floatScratch());
    entries = new Contents[function.blockCount()];
    block = function.entry();
    contents = new Contents(function);
  }

  /**
   * Checks an allocated function, before layout.
   *
   * @throws IllegalStateException naming the block, instruction and value of the first fault
   */
  public static void check(MachineFunction function) {
    new AllocationChecker(function).run();
  }

  private void run() {
    if (!function.layout().isEmpty()) {
      throw new IllegalArgumentException(function.name() + " must be checked before its layout");
    }
    MachineBlock[] order = ControlFlow.reversePostOrder(function);
    int[] ranks = new int[function.blockCount()];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank].id()] = rank;
    }
    entries[0] = contents;
    pending.set(0);
    int rank = 0;
    while (rank >= 0) {
      pending.clear(rank);
      block = order[rank];
      contents = Objects.requireNonNull(entries[block.id()]).copy();
      runBlock(ranks);
      rank = pending.nextSetBit(rank);
      rank = rank < 0 ? pending.nextSetBit(0) : rank;
    }
  }

  private void runBlock(int[] ranks) {
    List<MachineInstruction> instructions = block.instructions();
    for (index = 0; index < instructions.size(); index++) {
      MachineInstruction instruction = instructions.get(index);
      if (instruction.payload() instanceof Move move) {
        if (block.successorCount() > 1 && index == instructions.size() - 1) {
          throw fault("a move follows the terminator");
        }
        runMove(move);
      } else {
        checkConstraints(instruction);
        runInstruction(instruction);
      }
    }
    for (int edge = 0; edge < block.successorCount(); edge++) {
      Contents arriving = alongEdge(edge);
      int id = block.successor(edge).id();
      Contents known = entries[id];
      if (known == null) {
        entries[id] = arriving;
        pending.set(ranks[id]);
      } else if (known.keepOnlyShared(arriving)) {
        pending.set(ranks[id]);
      }
    }
  }

  private Contents alongEdge(int edge) {
    MachineBlock successor = block.successor(edge);
    Contents arriving = contents.copy();
    if (edge > 0) {
      MachineInstruction terminator = block.instructions().getLast();
      for (int operand = 0; operand < terminator.operandCount(); operand++) {
        if (!terminator.role(operand).isUse()) {
          arriving.erase(terminator.place(operand));
        }
      }
    }
    arriving.eraseRegisters(successor.isExceptional() ? -1L : scratch);
    int[] parameters = successor.parameters();
    for (int i = 0; i < parameters.length; i++) {
      int place = successor.parameterPlace(i);
      if (place != Place.NONE) {
        checkWritable(place, parameters[i]);
        expect(place, block.arguments(edge)[i], "an argument");
        arriving.write(place, parameters[i]);
      }
    }
    return arriving;
  }

  private void runMove(Move move) {
    if (Place.isMemory(move.from()) && Place.isMemory(move.to())) {
      throw fault("the move goes from memory to memory");
    }
    if (move.to() != registers.scratch(function.type(move.value()).registerClass())) {
      checkWritable(move.to(), move.value());
    }
    checkSaved(Place.isRegister(move.to()) ? 1L << move.to() : 0);
    expect(move.from(), move.value(), "the source");
    if (move.from() == Place.CONSTANT) {
      contents.eraseRegisters(scratch);
    }
    contents.write(move.to(), move.value());
  }

  private void runInstruction(MachineInstruction instruction) {
    contents.eraseRegisters(scratch);
    erase(instruction, Role.TEMP);
    erase(instruction, Role.EARLY_DEF);
    read(instruction, Role.USE);
    contents.eraseRegisters(instruction.clobbers());
    if (instruction.clobbers() != 0 || instruction.isSafepoint()) {
      contents.eraseOutgoingArguments();
    }
    erase(instruction, Role.DEF);
    if (instruction.isSafepoint()) {
      collectGarbage(instruction);
    }
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      Role role = instruction.role(operand);
      if (role == Role.DEF || role == Role.EARLY_DEF) {
        contents.write(instruction.place(operand), instruction.value(operand));
      }
    }
    read(instruction, Role.LATE_USE);
    int[] stateValues = instruction.stateValues();
    if (instruction.statePlaces().length != stateValues.length) {
      throw fault("the state has no places");
    }
    for (int i = 0; i < stateValues.length; i++) {
      expect(instruction.statePlaces()[i], stateValues[i], "a state value");
    }
  }

  private void collectGarbage(MachineInstruction instruction) {
    if (!instruction.hasReferenceMap()) {
      throw fault("the safepoint has no reference map");
    }
    ReferenceMap map = instruction.referenceMap();
    for (int i = 0; i < map.size(); i++) {
      if (!function.type(map.value(i)).isReference() || map.place(i) == Place.CONSTANT) {
        throw fault("the reference map lists v" + map.value(i) + ", which is no movable reference");
      }
      // Erasing it shows up an entry that is listed twice, which a collector would move twice.
      expect(map.place(i), map.value(i), "an entry of the reference map");
      contents.erase(map.place(i));
    }
    contents.ruinReferences();
    for (int i = 0; i < map.size(); i++) {
      contents.write(map.place(i), map.value(i));
    }
  }

  private void erase(MachineInstruction instruction, Role role) {
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      if (instruction.role(operand) == role) {
        contents.erase(instruction.place(operand));
      }
    }
  }

  private void read(MachineInstruction instruction, Role role) {
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      if (instruction.role(operand) == role) {
        expect(instruction.place(operand), instruction.value(operand), "a use");
      }
    }
  }

  private void checkConstraints(MachineInstruction instruction) {
    long written = 0;
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      int place = instruction.place(operand);
      if (!meetsConstraint(instruction, operand, place)) {
        throw fault("operand " + operand + " cannot be in " + Place.describe(place, registers));
      }
      if (!instruction.role(operand).isUse() && Place.isRegister(place)) {
        if ((written & 1L << place) != 0) {
          throw fault(Place.describe(place, registers) + " is written twice");
        }
        written |= 1L << place;
      }
    }
    checkSaved(instruction.isCall() ? written : written | instruction.clobbers());
    if (instruction.isCall() && function.frame().isLeaf()) {
      throw fault("the frame is that of a function with no call");
    }
  }

  private void checkSaved(long written) {
    long lost = written & function.frame().calleeSaved() & ~function.frame().saved();
    if (lost != 0) {
      String name = registers.names().get(Long.numberOfTrailingZeros(lost));
      throw fault(name + " is the caller's, and the frame does not save it");
    }
  }

  private boolean meetsConstraint(MachineInstruction instruction, int operand, int place) {
    Constraint constraint = instruction.constraint(operand);
    if (constraint == Constraint.FIXED) {
      return place == instruction.detail(operand);
    }
    if (!Place.isRegister(place)) {
      return constraint == Constraint.ANY && Place.isMemory(place);
    }
    if (constraint == Constraint.REUSE && place != instruction.place(instruction.detail(operand))) {
      return false;
    }
    int value = instruction.value(operand);
    if (value == MachineInstruction.NO_VALUE) {
      return (registers.allocatable(instruction.tempClass(operand)) & 1L << place) != 0;
    }
    return function.permanentPlace(value) == place || canHold(place, function.type(value));
  }

  private boolean canHold(int place, MachineType type) {
    return Place.isRegister(place)
        ? (registers.allocatable(type.registerClass()) & 1L << place) != 0
        : Place.isMemory(place)
            && !Place.isIncoming(place)
            && function.frame().isSlot(Place.offset(place), type.slotBytes());
  }

  private void checkWritable(int place, int value) {
    if (!canHold(place, function.type(value))) {
      throw fault("v" + value + " cannot be put in " + Place.describe(place, registers));
    }
  }

  private void expect(int place, int value, String what) {
    boolean permanent = place != Place.NONE && place == function.permanentPlace(value);
    if (!permanent && !contents.holds(place, value)) {
      throw fault(
          "%s expects v%d in %s, which holds %s"
              .formatted(what, value, Place.describe(place, registers), contents.describe(place)));
    }
  }

  private IllegalStateException fault(String problem) {
    String where =
        index < block.instructions().size()
            ? "instruction "
                + index
                + " ("
                + function.describe(block.instructions().get(index))
                + ")"
            : "at its end";
    return new IllegalStateException(
        "bad allocation in " + function.name() + ", " + block + ", " + where + ": " + problem);
  }
}
