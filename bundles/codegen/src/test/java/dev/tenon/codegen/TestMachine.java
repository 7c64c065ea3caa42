package dev.tenon.codegen;

import dev.tenon.codegen.allocate.RegisterAllocator;
import dev.tenon.codegen.check.AllocationChecker;
import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineType;
import dev.tenon.codegen.mir.Move;
import dev.tenon.codegen.mir.RegisterFile;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds functions for an imaginary machine. Its registers are r0.., then f0.., then the two
 * scratch registers and a thread register.
 */
final class TestMachine {
  final MachineFunction function;

  TestMachine(int general, int floating) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < general + floating; i++) {
      names.add(i < general ? "r" + i : "f" + (i - general));
    }
    int count = names.size();
    names.addAll(List.of("rscratch", "fscratch", "thread"));
    long generalSet = (1L << general) - 1;
    long floatSet = ((1L << floating) - 1) << general;
    function =
        new MachineFunction(
            "test", new RegisterFile(names, generalSet, floatSet, count, count + 1));
  }

  int threadRegister() {
    return function.registers().floatScratch() + 1;
  }

  MachineBlock block(double frequency) {
    return function.newBlock(frequency);
  }

  int value(MachineType type) {
    return function.newValue(type);
  }

  int parameter(MachineBlock block, MachineType type) {
    int value = value(type);
    block.addParameters(value);
    return value;
  }

  MachineInstruction add(MachineBlock block, String name) {
    return block.add(new MachineInstruction(name));
  }

  int define(MachineBlock block, MachineType type) {
    int value = value(type);
    add(block, "define").def(value);
    return value;
  }

  void use(MachineBlock block, int... values) {
    for (int value : values) {
      add(block, "use").use(value);
    }
  }

  /** Adds a commutative two-address instruction. */
  int sum(MachineBlock block, int left, int right) {
    int result = value(function.type(left));
    add(block, "sum").use(left).useAny(right).defReusing(result, 0).commutative(0, 1);
    return result;
  }

  MachineInstruction call(MachineBlock block) {
    return add(block, "call").clobber(function.registers().allocatable()).safepoint();
  }

  /** Ends a block with a two-way branch whose edges have no arguments. */
  void branch(MachineBlock block, MachineBlock first, double probability, MachineBlock second) {
    add(block, "branch");
    block.addSuccessor(first, probability);
    block.addSuccessor(second, 1 - probability);
  }

  void allocate() {
    RegisterAllocator.allocate(function);
    AllocationChecker.check(function);
  }

  static List<Move> moves(MachineBlock block) {
    return block.instructions().stream()
        .map(MachineInstruction::payload)
        .filter(Move.class::isInstance)
        .map(Move.class::cast)
        .toList();
  }

  /** Returns the moves of all blocks that run at least so often, those on edges included. */
  List<Move> movesAtLeastAsHotAs(double frequency) {
    List<Move> moves = new ArrayList<>();
    for (int id = 0; id < function.blockCount(); id++) {
      if (function.block(id).frequency() >= frequency) {
        moves.addAll(moves(function.block(id)));
      }
    }
    return moves;
  }
}
