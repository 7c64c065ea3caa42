package dev.tenon.codegen;

import dev.tenon.codegen.mir.MachineBlock;
import dev.tenon.codegen.mir.MachineFunction;
import dev.tenon.codegen.mir.MachineInstruction;
import dev.tenon.codegen.mir.MachineType;
import dev.tenon.codegen.mir.Place;
import dev.tenon.codegen.mir.RegisterClass;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Makes a valid function with arbitrary control flow, frequencies that need not add up, and every
 * kind of operand. No instruction needs more than three registers of a class.
 */
final class RandomFunction {
  private static final MachineType[] TYPES = {
    MachineType.INT32,
    MachineType.INT64,
    MachineType.REFERENCE,
    MachineType.REFERENCE,
    MachineType.NARROW_REFERENCE,
    MachineType.FLOAT64,
    MachineType.VECTOR256
  };

  private final Random random;
  private final TestMachine machine;
  private final MachineFunction function;
  private final List<List<Integer>> successors = new ArrayList<>();
  private final BitSet handlers = new BitSet();
  private final BitSet normalReturns = new BitSet();
  private final List<Integer> permanent = new ArrayList<>();
  private final long spared;
  private List<Integer> available = new ArrayList<>();
  private int[] state = {};

  private RandomFunction(long seed) {
    random = new Random(seed);
    int extra = random.nextBoolean() ? 1 : 12;
    machine = new TestMachine(3 + random.nextInt(extra), 3 + random.nextInt(extra));
    function = machine.function;
    spared = random.nextBoolean() ? 0 : 1L << 2;
  }

  static MachineFunction generate(long seed, int maximumBlocks) {
    RandomFunction generator = new RandomFunction(seed);
    generator.makeGraph(1 + generator.random.nextInt(maximumBlocks));
    generator.fillBlocks();
    return generator.function;
  }

  /** Grows a tree, in which a block has a higher id than its parent, and adds edges at random. */
  private void makeGraph(int size) {
    newBlock();
    while (successors.size() < size) {
      int parent = Math.max(0, successors.size() - 1 - random.nextInt(3));
      if (throwsAtEnd(parent)) {
        parent = successors.size() - 1;
      }
      boolean call = successors.get(parent).isEmpty() && random.nextInt(6) == 0;
      successors.get(parent).add(newBlock());
      if (call) {
        normalReturns.set(successors.size() - 1);
        handlers.set(successors.size());
        successors.get(parent).add(newBlock());
      }
    }
    for (int extra = random.nextInt(1 + successors.size() * 3 / 2); extra > 0; extra--) {
      int from = random.nextInt(successors.size());
      int to = random.nextInt(successors.size());
      if (to != 0 && !handlers.get(to) && !normalReturns.get(to) && !throwsAtEnd(from)) {
        successors.get(from).addAll(Collections.nCopies(random.nextInt(8) == 0 ? 2 : 1, to));
      }
    }
  }

  private boolean throwsAtEnd(int block) {
    return successors.get(block).stream().anyMatch(handlers::get);
  }

  private int newBlock() {
    successors.add(new ArrayList<>());
    return machine.block(random.nextInt(10) == 0 ? 0 : Math.exp(random.nextGaussian() * 3)).id();
  }

  private BitSet reachableWithout(int removed) {
    BitSet reached = new BitSet();
    List<Integer> pending = new ArrayList<>(List.of(0));
    while (!pending.isEmpty()) {
      int block = pending.removeLast();
      if (block != removed && !reached.get(block)) {
        reached.set(block);
        pending.addAll(successors.get(block));
      }
    }
    return reached;
  }

  private void fillBlocks() {
    for (MachineType type : TYPES) {
      permanent.add(function.newConstant(type, type));
    }
    permanent.add(function.newPinned(MachineType.INT64, machine.threadRegister()));
    int count = successors.size();
    List<List<Integer>> inherited = new ArrayList<>();
    for (int id = 0; id < count; id++) {
      inherited.add(new ArrayList<>());
      for (int i = id == 0 || handlers.get(id) ? 0 : random.nextInt(7) - 1; i > 0; i--) {
        machine.parameter(function.block(id), type());
      }
    }
    for (int id = 0; id < count; id++) {
      available = inherited.get(id);
      int before = available.size();
      fillBlock(function.block(id), inherited);
      BitSet undominated = reachableWithout(id);
      List<Integer> defined = available.subList(before, available.size());
      for (int other = id + 1; other < count; other++) {
        if (!undominated.get(other)) {
          inherited.get(other).addAll(defined);
        }
      }
    }
  }

  private void fillBlock(MachineBlock block, List<List<Integer>> inherited) {
    state = new int[0];
    for (int parameter : block.parameters()) {
      available.add(parameter);
    }
    if (block.id() == 0 || block.isExceptional()) {
      MachineInstruction first = machine.add(block, "enter");
      first.defFixed(define(MachineType.REFERENCE), 0);
      for (int i = block.id() == 0 ? random.nextInt(4) : 0; i > 0; i--) {
        first.defFixed(define(TYPES[i]), Place.incoming(8 * i));
      }
    }
    for (int i = random.nextInt(4) == 0 ? 0 : random.nextInt(12); i > 0; i--) {
      addInstruction(block);
    }
    List<Integer> targets = successors.get(block.id());
    if (throwsAtEnd(block.id())) {
      int result = machine.value(MachineType.REFERENCE);
      addCall(block).defFixed(result, 0);
      // What the normal successor dominates hears of the result when its turn comes.
      inherited.get(targets.get(0)).add(result);
      block.addSuccessor(function.block(targets.get(0)), 0.99, arguments(targets.get(0)));
      block.addExceptionalSuccessor(function.block(targets.get(1)), 0.01);
      return;
    }
    if (targets.size() != 1) {
      machine.add(block, "end").use(pick(type())).useAny(pick(type()));
    }
    for (int target : targets) {
      double probability = targets.size() == 1 ? 1 : random.nextDouble() / targets.size();
      block.addSuccessor(function.block(target), probability, arguments(target));
    }
  }

  /** Loops often pass their own parameters back in another order, which makes move cycles. */
  private int[] arguments(int target) {
    int[] parameters = function.block(target).parameters();
    int[] arguments = new int[parameters.length];
    for (int i = 0; i < arguments.length; i++) {
      int sibling = parameters[random.nextInt(parameters.length)];
      MachineType type = function.type(parameters[i]);
      arguments[i] =
          function.type(sibling) == type && available.contains(sibling) ? sibling : pick(type);
    }
    return arguments;
  }

  private void addInstruction(MachineBlock block) {
    MachineType type = type();
    int a = pick(type);
    int b = pick(type);
    int c = pick(type);
    int kind = random.nextInt(12);
    if (kind == 0) {
      addCall(block).defFixed(define(type), registers(type).get(0));
      return;
    }
    MachineInstruction instruction = machine.add(block, "op" + kind);
    if (random.nextInt(3) == 0) {
      instruction.state(state());
    }
    List<Integer> fixed = registers(type);
    switch (kind) {
      case 1 -> instruction.use(a).use(b).useAny(c).def(define(type));
      case 2 -> instruction.use(a).useAny(b).defReusing(define(type), 0).commutative(0, 1);
      case 3 -> instruction.use(a).useLate(b).use(c).defReusing(define(type), 0);
      case 4 -> instruction.useAny(a).temp(type.registerClass()).defEarly(define(type));
      case 5 -> {
        instruction.useFixed(a, fixed.get(0)).use(b).tempFixed(fixed.get(1));
        instruction.defFixed(define(type), fixed.get(0));
      }
      case 6 -> instruction.use(a).useFixed(b, fixed.get(0)).defReusing(define(type), 0);
      case 7 -> instruction.use(a).safepoint().temp(RegisterClass.GENERAL);
      case 8 -> {
        instruction.useFixed(a, fixed.get(0)).useFixed(b, fixed.get(1)).def(define(type));
        instruction.clobber(random.nextLong() & function.registers().allocatable());
        if (random.nextBoolean()) {
          instruction.safepoint();
        }
      }
      case 9 -> instruction.useLate(a).use(b).def(define(type)).def(define(type));
      case 10 -> instruction.use(a).use(b).defReusing(define(type), 0).defReusing(define(type), 1);
      default -> instruction.def(define(type));
    }
  }

  private MachineInstruction addCall(MachineBlock block) {
    MachineInstruction call = machine.add(block, "call").safepoint().state(state());
    call.clobber(function.registers().allocatable() & ~spared);
    for (int register : registers(MachineType.INT64).subList(0, random.nextInt(4))) {
      call.useFixed(pick(TYPES[random.nextInt(5)]), register);
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      call.useFixed(pick(type()), Place.stack(32 * (i - 1)));
    }
    return call;
  }

  private int[] state() {
    if (state.length == 0 || random.nextInt(3) == 0) {
      state = random.ints(random.nextInt(8)).map(_ -> pick(type())).toArray();
    }
    return state;
  }

  /** Returns the registers for a type, shuffled. */
  private List<Integer> registers(MachineType type) {
    long set = function.registers().allocatable(type.registerClass());
    List<Integer> list = new ArrayList<>();
    BitSet.valueOf(new long[] {set}).stream().forEach(list::add);
    Collections.shuffle(list, random);
    return list;
  }

  private MachineType type() {
    return TYPES[random.nextInt(TYPES.length)];
  }

  private int define(MachineType type) {
    available.add(machine.value(type));
    return available.getLast();
  }

  private int pick(MachineType type) {
    List<Integer> choices = available.stream().filter(v -> function.type(v) == type).toList();
    if (choices.isEmpty() || random.nextInt(8) == 0) {
      choices = permanent.stream().filter(v -> function.type(v) == type).toList();
    }
    return choices.get(random.nextInt(choices.size()));
  }
}
