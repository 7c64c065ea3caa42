package dev.tenon.codegen.allocate;

import static dev.tenon.codegen.allocate.Values.NONE;
import static dev.tenon.codegen.allocate.Values.first;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.flow.IntList;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.Place;

/** Ends each predecessor of a join with the moves that give the join the registers it expects. */
final class EdgeMoves {
  private final ControlFlow flow;
  private final Liveness liveness;
  private final Decisions decisions;

  /** By value: the last join that it was seen to enter, other than as a parameter. */
  private final int[] enteredJoins;

  EdgeMoves(Values values, ControlFlow flow, Liveness liveness, Decisions decisions) {
    this.flow = flow;
    this.liveness = liveness;
    this.decisions = decisions;
    enteredJoins = IntList.filled(values.count, NONE);
  }

  void insert() {
    for (int join = 0; join < flow.size(); join++) {
      if (BlockEntry.isJoin(flow, join)) {
        int[] entering = liveness.entering(join);
        for (int i = flow.block(join).parameters().length; i < entering.length; i++) {
          enteredJoins[entering[i]] = join;
        }
        for (int predecessor : flow.predecessors(join)) {
          carryValues(predecessor, join);
          passArguments(predecessor, flow.block(join));
        }
      }
    }
  }

  private void carryValues(int predecessor, int join) {
    Snapshot exit = decisions.exits[predecessor];
    Snapshot entry = decisions.entries[join];
    for (long rest = entry.occupied; rest != 0; rest &= rest - 1) {
      int value = entry.occupants[first(rest)];
      if (enteredJoins[value] == join) {
        load(predecessor, value, first(rest));
      }
    }
    for (long rest = exit.dirty; rest != 0; rest &= rest - 1) {
      int register = first(rest);
      int value = exit.occupants[register];
      if (enteredJoins[value] == join
          && !entry.isDirty(entry.registerOf(value))
          && exit.registerOf(value) == register) {
        decisions.store(predecessor, end(predecessor), value, register);
      }
    }
  }

  private void passArguments(int predecessor, MachineBlock join) {
    Snapshot exit = decisions.exits[predecessor];
    int[] arguments = flow.block(predecessor).arguments(0);
    for (int i = 0; i < arguments.length; i++) {
      int argument = arguments[i];
      int place = join.parameterPlace(i);
      if (Place.isRegister(place)) {
        load(predecessor, argument, place);
      } else if (place != Place.NONE) {
        // A stored argument is read from its slot, which is likely to be the parameter's too.
        int register = exit.registerOf(argument);
        int from = exit.isDirty(register) ? register : decisions.outsideRegisters(argument);
        decisions.move(predecessor, end(predecessor), argument, from, place);
      }
    }
  }

  private void load(int predecessor, int value, int register) {
    Snapshot exit = decisions.exits[predecessor];
    if (!exit.holds(register, value)) {
      int holder = exit.registerOf(value);
      int from = holder != NONE ? holder : decisions.outsideRegisters(value);
      decisions.move(predecessor, end(predecessor), value, from, register);
    }
  }

  private int end(int block) {
    return flow.block(block).instructions().size();
  }
}
