package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;
import static dev.tenon.codegen.allocate.Values.first;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineInstruction.Constraint;
import dev.tenon.codegen.mir.MachineInstruction.Role;
import dev.tenon.codegen.mir.Place;
import java.util.List;

/**
 * Places the operands of one instruction after another, the most constrained first.
 *
 * <p>An operand simply takes the register it is given, whatever is there. Only when all are placed
 * do the values that lost their last register, and are still needed, move to a spare one or go to
 * their spill slots.
 */
final class InstructionAllocator {
  private final Values values;
  private final Lookahead lookahead;
  private final RegisterChoice choice;
  private final RegisterState state;
  private final Decisions decisions;

  private int block;
  private int index;
  private MachineInstruction instruction = new MachineInstruction("none");

  // Sets of registers, for the instruction in hand.
  private long read;
  private long readLate;
  private long readForTheLastTime;
  private long written;
  private long writtenEarly;
  private long clobbered;

  /** The last instruction with a state, while all its state values are still where they were. */
  private MachineInstruction lastWithState = instruction;

  private boolean statePlacesHold;

  InstructionAllocator(
      Values values,
      Lookahead lookahead,
      RegisterChoice choice,
      RegisterState state,
      Decisions decisions) {
    this.values = values;
    this.lookahead = lookahead;
    this.choice = choice;
    this.state = state;
    this.decisions = decisions;
  }

  void allocateBlock(int number, MachineBlock code) {
    block = number;
    statePlacesHold = false;
    decisions.safepoints.startBlock(block);
    List<MachineInstruction> instructions = code.instructions();
    for (index = 0; index < instructions.size(); index++) {
      instruction = instructions.get(index);
      boolean throwing = index == instructions.size() - 1 && code.hasHandler();
      clobbered = throwing ? values.allocatable : instruction.clobbers();
      placeOperands();
      makeWay();
      placeState();
      if (instruction.isSafepoint()) {
        decisions.safepoints.record(instruction, index, state, lookahead);
      }
      finish();
    }
  }

  private void placeOperands() {
    read = 0;
    readLate = 0;
    readForTheLastTime = 0;
    written = 0;
    writtenEarly = 0;
    int present = 0;
    int count = instruction.operandCount();
    for (int operand = 0; operand < count; operand++) {
      present |= 1 << Turn.of(instruction, operand).rank;
    }
    for (; present != 0; present &= present - 1) {
      Turn turn = Turn.BY_RANK[Integer.numberOfTrailingZeros(present)];
      for (int operand = 0; operand < count; operand++) {
        if (instruction.place(operand) == Place.NONE && Turn.of(instruction, operand) == turn) {
          instruction.setPlace(operand, place(turn, operand));
        }
      }
    }
  }

  private int place(Turn turn, int operand) {
    int value = instruction.value(operand);
    return switch (turn) {
      case FIXED -> placeFixed(operand, value, instruction.detail(operand));
      case LATE_USE -> placeLateUse(value);
      case REUSE -> placeReuse(instruction.detail(operand), value);
      case USE -> placeUse(value, writtenEarly);
      case EARLY -> placeEarly(operand, value);
      case ANY -> placeAny(operand, value);
      case DEF -> placeDefinition(value);
    };
  }

  private int placeFixed(int operand, int value, int place) {
    Role role = instruction.role(operand);
    if (Place.isMemory(place)) {
      if (role.isUse() == Place.isIncoming(place)) {
        throw impossible("stack arguments are defined as incoming and used as outgoing");
      }
      if (role.isUse()) {
        int end = Place.offset(place) + values.function.type(value).slotBytes();
        values.function.frame().reserveOutgoing(end);
        decisions.move(block, index, value, source(value), place);
      } else {
        decisions.slots.arrivesIn(value, place);
      }
    } else if (role == Role.TEMP) {
      written |= 1L << place;
      writtenEarly |= 1L << place;
    } else if (!Values.contains(values.registersFor(value), place)) {
      if (values.function.permanentPlace(value) != place) {
        throw impossible("v" + value + " is fixed to a register that cannot hold it");
      }
    } else if (role == Role.DEF) {
      written |= 1L << place;
    } else if (Values.contains(read, place) && state.plannedOccupant(place) != value) {
      throw impossible("two values are fixed to one register");
    } else {
      readFrom(place, value);
    }
    return place;
  }

  private int placeLateUse(int value) {
    int register = placeUse(value, written | clobbered);
    readLate |= 1L << register;
    return register;
  }

  private int placeUse(int value, long forbidden) {
    long holders = state.plannedRegistersOf(value) & ~forbidden;
    if (holders != 0) {
      return readFrom(first(holders), value);
    }
    int permanent = values.function.permanentPlace(value);
    if (Place.isRegister(permanent)) {
      return permanent;
    }
    return readFrom(take(value, values.registersFor(value) & ~forbidden & ~read, 0), value);
  }

  /** Places a two-address result together with the use that it overwrites. */
  private int placeReuse(int use, int result) {
    long allowed = values.registersFor(result) & ~readLate & ~written;
    int other = instruction.commutesWith(use);
    if (other != NONE
        && instruction.place(other) == Place.NONE
        && reuseCost(instruction.value(other), result, allowed)
            < reuseCost(instruction.value(use), result, allowed)) {
      instruction.commute();
      lookahead.commute(index, use, other);
    }
    int input = instruction.value(use);
    long holders = state.plannedRegistersOf(input);
    long inPlace = holders & allowed;
    long free = allowed & state.free();
    int register;
    if (inPlace != 0 && (!lookahead.survives(input, index) || Long.bitCount(holders) > 1)) {
      register = choice.amongFree(result, inPlace, index);
    } else if (inPlace != 0 && choice.preferred(result, inPlace | free) == first(inPlace)) {
      register = first(inPlace);
    } else if (inPlace != 0 && free == 0) {
      choice.setDistance(input, lookahead.distanceAfter(index, use));
      register = choice.victim((allowed & ~read) | inPlace, index);
    } else {
      register = take(result, allowed & ~read, 0);
    }
    instruction.setPlace(use, readFrom(register, input));
    written |= 1L << register;
    return register;
  }

  /** Ranks a value as the one to overwrite: best if it dies here, in the result's own register. */
  private int reuseCost(int input, int result, long allowed) {
    long inPlace = state.plannedRegistersOf(input) & allowed;
    if (inPlace == 0) {
      return values.isPermanent(input) ? 2 : 3;
    }
    if (lookahead.survives(input, index)) {
      return 4;
    }
    return choice.preferred(result, inPlace) == NONE ? 1 : 0;
  }

  private int placeEarly(int operand, int value) {
    long ofClass =
        value == NONE
            ? values.registersOfClass(Values.indexOf(instruction.tempClass(operand)))
            : values.registersFor(value);
    int register = take(value, ofClass & ~read & ~written, 0);
    written |= 1L << register;
    writtenEarly |= 1L << register;
    return register;
  }

  private int placeAny(int operand, int value) {
    if (values.isPermanent(value) || (state.plannedRegistersOf(value) & ~writtenEarly) != 0) {
      return placeUse(value, writtenEarly);
    }
    long spare = values.registersFor(value) & state.free() & ~written & ~clobbered;
    boolean neededSoon = lookahead.distanceAfter(index, operand) < index + UseForecast.HALF_LIFE;
    if (neededSoon && Long.bitCount(spare) > 1) {
      return readFrom(choice.amongFree(value, spare, index), value);
    }
    store(value);
    return Decisions.slotOf(value);
  }

  private int placeDefinition(int value) {
    noteNextUses();
    long allowed = values.registersFor(value) & ~written & ~readLate;
    int register = take(value, allowed, readForTheLastTime | clobbered);
    written |= 1L << register;
    return register;
  }

  private int readFrom(int register, int value) {
    state.plan(register, value);
    read |= 1L << register;
    if (!lookahead.survives(value, index)) {
      readForTheLastTime |= 1L << register;
    }
    return register;
  }

  /** Picks one of the allowed registers, a free one if possible. */
  private int take(int value, long allowed, long asGoodAsFree) {
    if (allowed == 0) {
      throw impossible("there are not enough registers");
    }
    long free = allowed & (state.free() | asGoodAsFree);
    return free != 0 ? choice.amongFree(value, free, index) : choice.victim(allowed, index);
  }

  private void noteNextUses() {
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      if (instruction.role(operand).isUse()) {
        choice.setDistance(instruction.value(operand), lookahead.distanceAfter(index, operand));
      }
    }
  }

  /** Saves the values that the instruction would destroy, and emits the moves before it. */
  private void makeWay() {
    noteNextUses();
    long destroyed = written | clobbered;
    long threatened = state.occupied() & (state.planned() | destroyed);
    for (long rest = threatened; rest != 0; rest &= rest - 1) {
      int value = state.occupant(first(rest));
      if (lookahead.survives(value, index) && !values.isPermanent(value)) {
        statePlacesHold = false;
        if ((state.plannedRegistersOf(value) & ~destroyed) == 0) {
          rescue(value, values.registersFor(value) & state.free() & ~destroyed);
        }
      }
    }
    for (long rest = state.planned(); rest != 0; rest &= rest - 1) {
      int value = state.plannedOccupant(first(rest));
      decisions.move(block, index, value, source(value), first(rest));
    }
    state.commit();
    state.vacate(destroyed);
  }

  private void rescue(int value, long spare) {
    // Moving a value is in vain if it is stored and unwanted, or if a later call will store it.
    boolean worthwhile =
        state.isDirty(value)
            ? choice.distance(value) < Lookahead.BEYOND_CALL
                || (spare & lookahead.everSpared()) != 0
            : choice.distance(value) < UseForecast.NEVER;
    if (spare != 0 && worthwhile) {
      state.plan(choice.amongFree(value, spare, index), value);
    } else {
      store(value);
    }
  }

  private void store(int value) {
    if (state.isDirty(value)) {
      decisions.store(block, index, value, first(state.registersOf(value)));
      state.markStored(value);
    }
  }

  private int source(int value) {
    long holders = state.registersOf(value);
    return holders != 0 ? first(holders) : decisions.outsideRegisters(value);
  }

  private void placeState() {
    int[] stateValues = instruction.stateValues();
    if (stateValues.length == 0) {
      return;
    }
    if (statePlacesHold && Values.isShared(lastWithState.stateValues(), stateValues)) {
      instruction.setStatePlaces(lastWithState.statePlaces());
      return;
    }
    int[] places = new int[stateValues.length];
    for (int i = 0; i < places.length; i++) {
      int value = stateValues[i];
      places[i] = values.isPermanent(value) ? decisions.outsideRegisters(value) : source(value);
    }
    instruction.setStatePlaces(places);
    lastWithState = instruction;
    statePlacesHold = true;
  }

  /** Enters the results, and forgets what has died. */
  private void finish() {
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      Role role = instruction.role(operand);
      if (role == Role.DEF || role == Role.EARLY_DEF) {
        int value = instruction.value(operand);
        int place = instruction.place(operand);
        if (Place.isRegister(place)) {
          state.define(place, value);
          choice.defined(value, place);
          choice.setDistance(value, lookahead.distanceAfter(index, operand));
          decisions.stores.definedIn(value, place);
        }
        decisions.safepoints.defined(value);
      }
    }
    for (int dead = lookahead.firstDeath(index); dead != NONE; dead = lookahead.nextDeath(dead)) {
      state.release(dead);
      decisions.slots.dies(dead, decisions.position(block, index));
    }
  }

  private IllegalArgumentException impossible(String reason) {
    return values.malformed(
        "cannot allocate '" + values.function.describe(instruction) + "': " + reason);
  }

  /** The order in which operands choose. */
  private enum Turn {
    FIXED(0),
    LATE_USE(1),
    REUSE(2),
    USE(3),
    EARLY(4),
    ANY(5),
    DEF(6);

    static final Turn[] BY_RANK = values();

    final int rank;

    Turn(int rank) {
      this.rank = rank;
    }

    static Turn of(MachineInstruction instruction, int operand) {
      Constraint constraint = instruction.constraint(operand);
      if (constraint != Constraint.REGISTER) {
        return constraint == Constraint.FIXED ? FIXED : constraint == Constraint.ANY ? ANY : REUSE;
      }
      return switch (instruction.role(operand)) {
        case USE -> USE;
        case LATE_USE -> LATE_USE;
        case DEF -> DEF;
        case EARLY_DEF, TEMP -> EARLY;
      };
    }
  }
}
