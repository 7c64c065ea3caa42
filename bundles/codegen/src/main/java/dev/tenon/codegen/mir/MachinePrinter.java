package dev.tenon.codegen.mir;

import dev.tenon.codegen.mir.MachineInstruction.Constraint;
import java.util.Locale;

/**
 * Writes the text dump of a function, for people; nothing reads it back.
 *
 * <pre>
 * b1(v2@rax) frequency 10.0:
 *   ADD use v2@rax, use v0:any@stack+0, def v3:reuse0@rax
 *   -&gt; b1(v3) 0.900, b2() 0.100
 * </pre>
 */
final class MachinePrinter {
  private final MachineFunction function;
  private final StringBuilder text = new StringBuilder();

  MachinePrinter(MachineFunction function) {
    this.function = function;
  }

  String print() {
    text.append("machine function ").append(function.name()).append('\n');
    if (function.layout().isEmpty()) {
      for (int id = 0; id < function.blockCount(); id++) {
        block(function.block(id));
      }
    } else {
      function.layout().forEach(this::block);
    }
    return text.toString();
  }

  String print(MachineInstruction instruction) {
    instruction(instruction);
    return text.toString();
  }

  private void block(MachineBlock block) {
    text.append(block).append('(');
    for (int i = 0; i < block.parameters().length; i++) {
      separate(i);
      value(block.parameters()[i]);
      at(block.parameterPlace(i));
    }
    text.append(String.format(Locale.ROOT, ") frequency %.3g", block.frequency()));
    text.append(block.isExceptional() ? " handler" : "");
    text.append(block.isAligned() ? " aligned:\n" : ":\n");
    for (MachineInstruction instruction : block.instructions()) {
      text.append("  ");
      instruction(instruction);
      text.append('\n');
    }
    for (int edge = 0; edge < block.successorCount(); edge++) {
      text.append(edge == 0 ? "  -> " : ", ").append(block.target(edge)).append('(');
      for (int i = 0; i < block.arguments(edge).length; i++) {
        separate(i);
        value(block.arguments(edge)[i]);
      }
      text.append(String.format(Locale.ROOT, ") %.3f", block.probability(edge)));
    }
    text.append(block.successorCount() == 0 ? "" : "\n");
  }

  private void instruction(MachineInstruction instruction) {
    if (instruction.payload() instanceof Move move) {
      text.append("move ");
      value(move.value());
      text.append(' ').append(place(move.from())).append(" to ").append(place(move.to()));
      return;
    }
    text.append(instruction.payload());
    for (int i = 0; i < instruction.operandCount(); i++) {
      text.append(i == 0 ? " " : ", ");
      operand(instruction, i);
    }
    if (instruction.clobbers() != 0) {
      text.append(" clobbers 0x").append(Long.toHexString(instruction.clobbers()));
    }
    int[] state = instruction.stateValues();
    for (int i = 0; i < state.length; i++) {
      text.append(i == 0 ? " state " : ", ");
      value(state[i]);
      at(instruction.statePlaces().length == 0 ? Place.NONE : instruction.statePlaces()[i]);
    }
    if (instruction.isSafepoint()) {
      text.append(" safepoint");
    }
    if (instruction.hasReferenceMap()) {
      ReferenceMap map = instruction.referenceMap();
      for (int i = 0; i < map.size(); i++) {
        text.append(' ').append(place(map.place(i)));
      }
    }
  }

  private void operand(MachineInstruction instruction, int operand) {
    text.append(instruction.role(operand).name().toLowerCase(Locale.ROOT));
    if (instruction.value(operand) != MachineInstruction.NO_VALUE) {
      text.append(' ');
      value(instruction.value(operand));
    }
    Constraint constraint = instruction.constraint(operand);
    text.append(
        switch (constraint) {
          case REGISTER -> "";
          case ANY -> ":any";
          case FIXED -> ":" + place(instruction.detail(operand));
          case REUSE -> ":reuse" + instruction.detail(operand);
        });
    at(instruction.place(operand));
  }

  private void value(int value) {
    text.append('v').append(value);
    if (function.isConstant(value)) {
      text.append('=').append(function.constant(value));
    }
  }

  private void at(int place) {
    if (place != Place.NONE && place != Place.CONSTANT) {
      text.append('@').append(place(place));
    }
  }

  private void separate(int index) {
    text.append(index == 0 ? "" : ", ");
  }

  private String place(int place) {
    return Place.describe(place, function.registers());
  }
}
