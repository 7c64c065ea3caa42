package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.mir.Temp;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Fits a bank into a range that its demand allows, and its {@link Plan} has missed. It goes through
 * the code in order, and follows the plan where it can. When a result finds no gap, live values
 * move aside in a parallel copy and go on under new names, which phis bring together again.
 *
 * <p>Here each value has whole registers to itself. Those that the plan put in vcc stay there.
 */
final class Splitting {
  private final Kernel kernel;
  private final Constraints constraints;
  private final Liveness liveness;
  private final Range range;
  private final Bank bank;
  private final Plan plan;

  /** For each block that is done, the {@link #names} at its end. */
  private final List<Map<Temp, Operand>> atEnds = new ArrayList<>();

  /** For each live value, the temporary that now holds it, with its register. */
  private Map<Temp, Operand> names = new LinkedHashMap<>();

  private Splitting(Kernel kernel, Constraints constraints, Range range) {
    this.kernel = kernel;
    this.constraints = constraints;
    this.range = range;
    bank = range.bank();
    liveness = new Liveness(kernel);
    plan = new Plan(kernel, constraints, new Interference(kernel, liveness, bank), range);
  }

  static void run(Kernel kernel, Constraints constraints, Range range) {
    Splitting splitting = new Splitting(kernel, constraints, range);
    kernel.blocks().forEach(splitting::allocate);
    kernel.blocks().forEach(splitting::connectPhis);
  }

  private void allocate(Block block) {
    Map<Instruction, BitSet> held = new HashMap<>();
    liveness.walk(block, (at, ids) -> held.put(at, (BitSet) ids.clone()));
    List<Instruction> code = block.instructions();
    List<Instruction> body = List.copyOf(code.subList(Code.phis(block).size(), code.size()));
    code.subList(code.size() - body.size(), code.size()).clear();
    enter(block);
    body.forEach(at -> add(block, at, Objects.requireNonNull(held.get(at))));
    atEnds.add(names);
  }

  /** Values start where the first predecessor left them. Where ways meet, moving one is a phi. */
  private void enter(Block block) {
    List<Block> predecessors = block.predecessors(bank.cfg());
    BitSet liveIn = liveness.liveIn(block);
    names = new LinkedHashMap<>(predecessors.isEmpty() ? Map.of() : atEnd(predecessors.getFirst()));
    names.keySet().removeIf(temp -> !liveIn.get(temp.id()));
    List<Instruction> phis = List.copyOf(block.instructions());
    List<Operand> results = phis.stream().map(phi -> phi.result(0)).toList();
    Map<Temp, Integer> places = arrange(results, liveIn);
    Pseudo opcode = bank == Bank.VECTOR ? Pseudo.P_PHI : Pseudo.P_LINEAR_PHI;
    for (Temp temp : List.copyOf(names.keySet())) {
      if (places.containsKey(temp) || !predecessors.stream().allMatch(it -> agrees(it, temp))) {
        Operand merged = rename(temp, places.getOrDefault(temp, indexOf(temp)));
        List<Operand> inputs = Collections.nCopies(predecessors.size(), Operand.of(temp));
        block.add(new Instruction(opcode, List.of(merged), inputs));
      }
    }
    phis.forEach(phi -> define(phi, places));
  }

  private Map<Temp, Operand> atEnd(Block block) {
    return atEnds.get(block.index());
  }

  private boolean agrees(Block predecessor, Temp temp) {
    return predecessor.index() < atEnds.size()
        && Objects.equals(atEnd(predecessor).get(temp), names.get(temp));
  }

  private void add(Block block, Instruction at, BitSet held) {
    BitSet read = Liveness.ids(at.operands());
    names.keySet().removeIf(temp -> !held.get(temp.id()) && !read.get(temp.id()));
    Map<Temp, Integer> places = new HashMap<>();
    Operand tied = at.operand(Role.TIED);
    if (at.opcode() == Pseudo.P_START) {
      at.results().stream()
          .filter(this::isMovable)
          .forEach(result -> places.put(result.temp(), result.register().index()));
    } else if (isMovable(tied)) {
      places.put(at.result(0).temp(), indexOf(tied.temp()));
    } else {
      places.putAll(arrange(at.results(), held));
      move(block, places, at);
    }
    at.operands().replaceAll(operand -> current(operand, names));
    define(at, places);
    block.add(at);
  }

  /** The places of these results, and of the live values that must move for them. */
  private Map<Temp, Integer> arrange(List<Operand> results, BitSet held) {
    List<Room.Guest> coming =
        results.stream()
            .filter(this::isMovable)
            .map(it -> new Room.Guest(it.temp(), Room.Stay.RESULT, wish(it.temp())))
            .toList();
    if (coming.isEmpty()) {
      return Map.of();
    }
    List<Room.Guest> live = new ArrayList<>();
    for (Temp temp : names.keySet()) {
      Room.Stay stay = held.get(temp.id()) ? Room.Stay.THROUGH : Room.Stay.DYING;
      live.add(new Room.Guest(temp, stay, indexOf(temp)));
    }
    Map<Temp, Integer> places = new Room(kernel.chip(), range, live, coming).arrange();
    live.forEach(guest -> places.remove(guest.temp(), guest.place()));
    return places;
  }

  private int wish(Temp temp) {
    return Math.floorDiv(plan.address(temp) - bank.address(0), Integer.BYTES);
  }

  private void move(Block block, Map<Temp, Integer> places, Instruction cause) {
    Instruction copy = new Instruction(Pseudo.P_PARALLEL_COPY, List.of(), List.of());
    for (Temp temp : List.copyOf(names.keySet())) {
      Integer place = places.get(temp);
      if (place != null) {
        copy.operands().add(nameOf(temp, names));
        copy.results().add(rename(temp, place));
      }
    }
    if (!copy.results().isEmpty()) {
      block.add(copy.source(cause.source()));
    }
  }

  private Operand rename(Temp temp, int index) {
    return name(temp, Code.newTemp(kernel, temp.regClass()), index);
  }

  private void define(Instruction at, Map<Temp, Integer> places) {
    at.results()
        .replaceAll(
            it ->
                isMovable(it)
                    ? name(it.temp(), it, Objects.requireNonNull(places.get(it.temp())))
                    : current(it, names));
  }

  private Operand name(Temp temp, Operand holder, int index) {
    int address = bank.address(index) + Integer.numberOfTrailingZeros(constraints.starts(temp));
    plan.follow(temp, address);
    Operand placed = holder.at(Register.atAddress(address));
    names.put(temp, placed);
    return placed;
  }

  private void connectPhis(Block block) {
    List<Block> predecessors = block.predecessors(bank.cfg());
    for (Instruction phi : Code.phis(block)) {
      if (Liveness.cfgOf(phi) == bank.cfg()) {
        for (int i = 0; i < predecessors.size(); i++) {
          phi.operands().set(i, current(phi.operand(i), atEnd(predecessors.get(i))));
        }
      }
    }
  }

  private Operand current(Operand mention, Map<Temp, Operand> known) {
    if (!bank.holds(mention)) {
      return mention;
    }
    if (!isMovable(mention)) {
      return mention.at(Register.atAddress(plan.address(mention.temp())));
    }
    Operand name = nameOf(mention.temp(), known);
    return Code.renamed(mention, name).at(name.register());
  }

  private boolean isMovable(Operand mention) {
    return bank.holds(mention) && !Plan.isSpecial(plan.address(mention.temp()));
  }

  private int indexOf(Temp temp) {
    return nameOf(temp, names).register().index();
  }

  private static Operand nameOf(Temp temp, Map<Temp, Operand> known) {
    return Objects.requireNonNull(known.get(temp));
  }
}
