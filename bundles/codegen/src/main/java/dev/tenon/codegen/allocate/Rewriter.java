package dev.tenon.codegen.allocate;

import dev.tenon.codegen.flow.ControlFlow;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import java.util.ArrayList;
import java.util.List;

/** Writes the moves into the blocks, and replaces symbolic places by the slots they stand for. */
final class Rewriter {
  private final ControlFlow flow;
  private final Decisions decisions;
  private final SpillSlots slots;
  private final ParallelMove parallel;
  private int[] lastStatePlaces = {};

  Rewriter(MachineFunction function, ControlFlow flow, Decisions decisions) {
    this.flow = flow;
    this.decisions = decisions;
    slots = decisions.slots;
    parallel = new ParallelMove(function);
  }

  void rewrite() {
    for (int block = 0; block < flow.size(); block++) {
      MachineBlock code = flow.block(block);
      for (int i = 0; i < code.parameters().length; i++) {
        code.setParameterPlace(i, slots.resolve(code.parameterPlace(i)));
      }
      List<MachineInstruction> before = code.instructions();
      List<MachineInstruction> after = new ArrayList<>(before.size() + before.size() / 2);
      for (int index = 0; index < before.size(); index++) {
        emitMoves(decisions.position(block, index), after);
        resolvePlaces(before.get(index));
        after.add(before.get(index));
      }
      emitMoves(decisions.position(block, before.size()), after);
      code.setInstructions(after);
    }
  }

  private void emitMoves(int position, List<MachineInstruction> code) {
    MoveTable hoisted = decisions.hoistedStores;
    for (int move = hoisted.first(position); move != MoveTable.END; move = hoisted.next(move)) {
      code.add(
          ParallelMove.move(
              hoisted.value(move), hoisted.from(move), slots.resolve(hoisted.to(move))));
    }
    MoveTable moves = decisions.moves;
    if (moves.first(position) == MoveTable.END) {
      return;
    }
    for (int move = moves.first(position); move != MoveTable.END; move = moves.next(move)) {
      int value = moves.value(move);
      if (moves.to(move) != Decisions.slotOf(value) || !decisions.stores.isHoisted(value)) {
        parallel.add(value, slots.resolve(moves.from(move)), slots.resolve(moves.to(move)));
      }
    }
    parallel.flush(code);
  }

  private void resolvePlaces(MachineInstruction instruction) {
    for (int operand = 0; operand < instruction.operandCount(); operand++) {
      instruction.setPlace(operand, slots.resolve(instruction.place(operand)));
    }
    int[] places = instruction.statePlaces();
    if (places.length > 0 && !Values.isShared(places, lastStatePlaces)) {
      lastStatePlaces = places;
      for (int i = 0; i < places.length; i++) {
        places[i] = slots.resolve(places[i]);
      }
    }
  }
}
