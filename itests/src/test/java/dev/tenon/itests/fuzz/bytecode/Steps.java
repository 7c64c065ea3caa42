package dev.tenon.itests.fuzz.bytecode;

import static dev.tenon.itests.fuzz.bytecode.Type.CELL;
import static dev.tenon.itests.fuzz.bytecode.Type.INT;
import static dev.tenon.itests.fuzz.bytecode.Type.LONG;

import dev.tenon.itests.fuzz.Choices;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.StackInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes statements that end where they begin in the flow, but may change the frame. */
final class Steps {
  private static final int MAX_OPERANDS = 7;
  private static final int SCRATCH_SLOTS = 9;

  /**
   * A stack instruction, with the slots that it takes from the top and those that it reaches over.
   */
  private record Shuffle(Opcode opcode, int top, int below) {}

  private static final List<Shuffle> SHUFFLES =
      List.of(
          new Shuffle(Opcode.DUP, 1, 0),
          new Shuffle(Opcode.DUP_X1, 1, 1),
          new Shuffle(Opcode.DUP_X2, 1, 2),
          new Shuffle(Opcode.DUP2, 2, 0),
          new Shuffle(Opcode.DUP2_X1, 2, 1),
          new Shuffle(Opcode.DUP2_X2, 2, 2),
          new Shuffle(Opcode.SWAP, 1, 1),
          new Shuffle(Opcode.POP, 1, 0),
          new Shuffle(Opcode.POP2, 2, 0));

  private final Emitter out;
  private final CodeBuilder code;
  private final Choices choices;
  private final Values values;
  private final List<DirectMethodHandleDesc> callees;
  private final int firstScratch;

  Steps(Emitter out, Values values, List<DirectMethodHandleDesc> callees) {
    this.out = out;
    this.code = out.code;
    this.choices = out.choices;
    this.values = values;
    this.callees = callees;
    // Some methods' locals lie on both sides of what one byte can number.
    this.firstScratch = choices.chance(10) ? 252 : Emitter.SCRATCH;
  }

  void any() {
    switch (choices.weighted(6, 8, 4, 6, 4, 2, 5, 3, callees.isEmpty() ? 0 : 3, 1)) {
      case 0 -> push(values.anyType());
      case 1 -> {
        operand();
        out.store(firstScratch + choices.below(SCRATCH_SLOTS));
      }
      case 2 -> observe();
      case 3 -> shuffle();
      case 4 -> operate();
      case 5 -> increment();
      case 6 -> storeInHeap();
      case 7 -> out.call(Emitter.HOOKS, "pause", "()V");
      case 8 -> call(choices.pick(callees));
      default -> constructOnTwoPaths();
    }
    out.foldDownTo(MAX_OPERANDS);
  }

  private void push(Type type) {
    values.any(type);
    out.frame.stack.add(type);
  }

  /** The type on top of the stack, where something is put first if need be. */
  private Type operand() {
    if (out.frame.stack.isEmpty() || choices.chance(40)) {
      push(values.anyType());
    }
    return out.frame.stack.getLast();
  }

  private void observe() {
    if (!out.frame.locals.isEmpty() && choices.chance(70)) {
      out.foldLocal(choices.pick(List.copyOf(out.frame.locals.keySet())));
    } else {
      operand();
      out.fold();
    }
  }

  private void operate() {
    Type type = operand();
    if (Type.NUMBERS.contains(type)) {
      values.operate(type);
    }
  }

  private void increment() {
    List<Integer> slots = out.frame.slotsOf(INT);
    int slot = slots.isEmpty() ? Emitter.A : choices.pick(slots);
    code.iinc(slot, choices.pick(List.of(1, -1, 127, -128, 128, 32767, -32768)));
    out.written.set(slot);
  }

  /** Pushes operands until they suit the instruction, in whichever of its forms. */
  private void shuffle() {
    Shuffle shuffle = choices.pick(SHUFFLES);
    List<Type> stack = out.frame.stack;
    for (int pushed = 0; below(below(stack.size(), shuffle.top()), shuffle.below()) < 0; pushed++) {
      push(pushed < 2 ? values.anyType() : INT);
    }
    int top = below(stack.size(), shuffle.top());
    switch (shuffle.opcode()) {
      case POP, POP2 -> stack.subList(top, stack.size()).clear();
      case SWAP -> Collections.swap(stack, top, top - 1);
      default ->
          stack.addAll(
              below(top, shuffle.below()), new ArrayList<>(stack.subList(top, stack.size())));
    }
    code.with(StackInstruction.of(shuffle.opcode()));
  }

  /** The height that lies so many slots below another, or -1 if no operand starts there. */
  private int below(int height, int slots) {
    while (slots > 0 && height > 0) {
      slots -= out.frame.stack.get(--height).size();
    }
    return slots == 0 ? height : -1;
  }

  /** Ints go into narrow fields and elements as they are, so the store must cut them down. */
  private void storeInHeap() {
    String descriptor = choices.pick(Values.INT_LIKE);
    ClassDesc narrow = ClassDesc.ofDescriptor(descriptor);
    switch (choices.below(7)) {
      case 0 -> code.lload(Emitter.SUM).putstatic(CELL.descriptor, "staticJ", LONG.descriptor);
      case 1 -> {
        values.any(INT);
        code.putstatic(CELL.descriptor, "static" + descriptor, narrow);
        code.getstatic(CELL.descriptor, "static" + descriptor, narrow);
        out.frame.stack.add(INT);
      }
      case 2 -> {
        code.getstatic(CELL.descriptor, "array" + descriptor, narrow.arrayType());
        values.index();
        code.dup2();
        values.any(INT);
        code.arrayStore(TypeKind.from(narrow)).arrayLoad(TypeKind.from(narrow));
        out.frame.stack.add(INT);
      }
      case 3, 4 -> {
        Type type = Type.NUMBERS.get(choices.weighted(5, 1, 1, 1));
        ClassDesc declared = type == INT ? narrow : type.descriptor;
        String field = "field" + declared.descriptorString();
        values.receiver();
        code.dup();
        values.any(type);
        code.putfield(CELL.descriptor, field, declared).getfield(CELL.descriptor, field, declared);
        out.frame.stack.add(type);
      }
      case 5 -> {
        values.receiver();
        values.newCell(_ -> values.leaf(INT));
        code.putfield(CELL.descriptor, "next", CELL.descriptor);
      }
      default -> {
        code.getstatic(CELL.descriptor, "cells", CELL.descriptor.arrayType());
        values.index();
        values.any(CELL);
        code.aastore();
      }
    }
  }

  private void call(DirectMethodHandleDesc callee) {
    values.leaf(INT);
    code.iload(Emitter.B);
    values.leaf(LONG);
    values.leaf(Type.DOUBLE);
    // The verifier lets any int pass for a boolean.
    code.iload(choices.chance(20) ? Emitter.A : Emitter.LATE);
    code.invokestatic(callee.owner(), callee.methodName(), callee.invocationType());
    out.frame.stack.add(callee.invocationType().returnType().equals(LONG.descriptor) ? LONG : INT);
  }

  /** Holds an uninitialized object across a branch and a pause, on the stack or in a local too. */
  private void constructOnTwoPaths() {
    Label other = code.newLabel();
    Label done = code.newLabel();
    // The old verifier allows no uninitialized local under a handler.
    boolean inLocal = choices.chance(50) && out.open.isEmpty();
    int slot = Emitter.SCRATCH - 1;
    code.new_(CELL.descriptor).dup();
    if (inLocal) {
      code.astore(slot);
    }
    values.branch(other);
    out.call(Emitter.HOOKS, "pause", "()V");
    values.leaf(INT);
    values.construct();
    code.goto_(done).labelBinding(other);
    values.any(INT);
    values.construct();
    code.labelBinding(done);
    if (inLocal) {
      code.aload(slot);
    }
    out.frame.stack.add(CELL);
  }
}
