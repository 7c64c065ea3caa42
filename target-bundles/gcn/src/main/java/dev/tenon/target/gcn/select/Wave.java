package dev.tenon.target.gcn.select;

import dev.tenon.target.gcnisa.mir.Block;
import dev.tenon.target.gcnisa.mir.Cfg;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Sop1;
import dev.tenon.target.gcnisa.op.Sop2;
import dev.tenon.target.gcnisa.op.Sopp;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Builds the linear CFG, which is the path of the whole wave, and keeps the masks of the lanes that
 * wait. A block of the IR is known here by its place in the order.
 *
 * <p>A way to a later place is an {@link Arrival}: a block that is left open until that place's
 * turn. Each conditional branch has a new block on either side, so no edge is critical.
 */
final class Wave {
  /** What the execution mask holds on the way to a place. */
  enum Lanes {
    /** Lanes that belong there. */
    OWN,
    NONE,
    /** Lanes that have gone elsewhere. */
    STALE
  }

  /** How often the wave may be running with no lane. */
  enum Idle {
    NEVER,
    /** Only if every lane has failed a check. */
    RARELY,
    OFTEN;

    Idle or(Idle other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /** How a place gets its lanes. */
  enum Entry {
    /** They are in the execution mask already, or do not matter. */
    DIRECT,
    /** Those that wait join those that come. */
    GATHERING,
    /** A saved mask has them all. */
    RESTORING
  }

  private record Arrival(
      Block from, Lanes lanes, Idle idle, Map<Integer, Operand> waiting, List<Operand> uniforms) {}

  /** A loop whose back edge is yet to come, with the phis for its parameters and its masks. */
  private record OpenLoop(
      Block header, List<Instruction> uniforms, Map<Integer, Instruction> masks) {}

  private final Emitter code;
  private final int end;
  private final Map<Integer, List<Arrival>> arrivals = new HashMap<>();
  private final Map<Integer, Idle> idleWhenSaved = new HashMap<>();
  private final ArrayDeque<OpenLoop> loops = new ArrayDeque<>();

  /** By place. A place that is not here has no lane waiting on this path. */
  private NavigableMap<Integer, Operand> waiting = new TreeMap<>();

  private Idle idle = Idle.NEVER;

  /** Starts in the emitter's block, with all lanes, on the way to the place that returns. */
  Wave(Emitter code, int end) {
    this.code = code;
    this.end = end;
  }

  Idle idle() {
    return idle;
  }

  /** Where the wave goes on once it has no lane. */
  int nextWaiting() {
    return waiting.isEmpty() ? end : Math.min(waiting.firstKey(), end);
  }

  /** Keeps a copy of the execution mask for a place. */
  void save(int place) {
    waiting.put(place, code.op(Sop1.S_MOV_B64, Operand.EXEC));
    idleWhenSaved.put(place, idle);
  }

  /** Adds lanes to those that wait for a place. */
  void park(int place, Operand lanes) {
    Operand others = waiting.get(place);
    waiting.put(
        place,
        others != null
            ? code.op(Sop2.S_OR_B64, others, lanes)
            : lanes.isTemp() ? lanes : code.op(Sop1.S_MOV_B64, lanes));
  }

  /** Goes on with just these lanes. */
  void keep(Operand lanes, Idle afterwards) {
    code.add(Sop1.S_MOV_B64, List.of(Operand.EXEC), lanes);
    idle = idle.or(afterwards);
  }

  /** Goes on without these lanes. */
  void drop(Operand lanes) {
    code.add(Sop2.S_ANDN2_B64, List.of(Operand.EXEC, Operand.SCC), Operand.EXEC, lanes);
    idle = Idle.OFTEN;
  }

  /** Goes on with the lanes that were saved for a place and are not running. */
  void invert(int place) {
    code.add(Sop2.S_ANDN2_B64, List.of(Operand.EXEC, Operand.SCC), take(place), Operand.EXEC);
  }

  private Operand take(int place) {
    return Objects.requireNonNullElse(waiting.remove(place), Longs.NOTHING);
  }

  /** Ends the block with a way to a place for the running lanes, and its uniform parameters. */
  void goTo(int place, List<Operand> uniforms) {
    if (nextWaiting() < place) {
      throw new IllegalStateException("the wave would pass lanes that wait at " + nextWaiting());
    }
    arrive(place, Lanes.OWN, uniforms);
  }

  /** Ends the block with a way to the next place where lanes wait. */
  void moveOn(Lanes lanes) {
    arrive(nextWaiting(), lanes, List.of());
  }

  private void arrive(int place, Lanes lanes, List<Operand> uniforms) {
    arrivals
        .computeIfAbsent(place, _ -> new ArrayList<>())
        .add(new Arrival(code.block(), lanes, idle, new TreeMap<>(waiting), uniforms));
  }

  /**
   * Ends the block with a conditional branch, and goes on where it is taken.
   *
   * @param otherwise builds and ends the way on which it is not
   */
  void fork(Sopp branch, Operand test, Runnable otherwise) {
    Block from = code.block();
    Instruction instruction = code.add(branch, List.of(), test);
    NavigableMap<Integer, Operand> before = new TreeMap<>(waiting);
    from.link(Cfg.LINEAR, newBlock());
    otherwise.run();
    waiting = before;
    Block taken = newBlock();
    from.link(Cfg.LINEAR, taken);
    instruction.target(taken);
  }

  /** Moves on if the wave has no lane, and goes on here if it has. */
  void skipIfIdle() {
    if (idle != Idle.NEVER) {
      fork(Sopp.S_CBRANCH_EXECNZ, Operand.EXEC, () -> moveOn(Lanes.NONE));
      idle = Idle.NEVER;
    }
  }

  private Block newBlock() {
    code.moveTo(code.kernel().newBlock().loopDepth(loops.size()));
    return code.block();
  }

  private void jump(Block from, Block to) {
    from.add(new Instruction(Sopp.S_BRANCH, List.of(), List.of())).target(to);
    from.link(Cfg.LINEAR, to);
  }

  /**
   * Starts a place that is no loop's header, in a block where all the ways to it meet.
   *
   * @return its uniform parameters
   */
  List<Operand> enter(int place, Entry entry) {
    List<Arrival> ways = new ArrayList<>(Objects.requireNonNull(arrivals.remove(place)));
    ways.sort(Comparator.comparingInt(way -> way.from().index()));
    boolean someCome = ways.stream().anyMatch(way -> way.lanes() == Lanes.OWN);
    Block meeting = newBlock();
    for (Arrival way : ways) {
      if (entry == Entry.GATHERING && someCome && way.lanes() == Lanes.STALE) {
        way.from().add(Instruction.of(Sop1.S_MOV_B64, Operand.EXEC, Longs.NOTHING));
      }
      jump(way.from(), meeting);
    }
    List<Operand> uniforms = new ArrayList<>();
    for (int i = 0; i < ways.getFirst().uniforms().size(); i++) {
      int index = i;
      uniforms.add(merge(ways.stream().map(way -> way.uniforms().get(index)).toList()));
    }
    waiting = new TreeMap<>();
    ways.forEach(way -> waiting.putAll(way.waiting()));
    waiting.replaceAll(
        (each, _) ->
            merge(
                ways.stream()
                    .map(way -> way.waiting().getOrDefault(each, Longs.NOTHING))
                    .toList()));

    idle = ways.stream().map(Arrival::idle).reduce(Idle.NEVER, Idle::or);
    if (entry == Entry.RESTORING) {
      boolean isSaved = ways.stream().allMatch(way -> way.waiting().containsKey(place));
      idle = isSaved ? idleWhenSaved.getOrDefault(place, Idle.OFTEN) : Idle.OFTEN;
      keep(take(place), idle);
    } else if (entry == Entry.GATHERING) {
      idle = Idle.OFTEN;
      if (!someCome) {
        keep(take(place), idle);
      } else if (waiting.containsKey(place)) {
        code.add(Sop2.S_OR_B64, List.of(Operand.EXEC, Operand.SCC), Operand.EXEC, take(place));
      }
    }
    return uniforms;
  }

  private Operand merge(List<Operand> inputs) {
    return inputs.stream().distinct().count() == 1 ? inputs.getFirst() : phi(inputs).result(0);
  }

  private Instruction phi(List<Operand> inputs) {
    Operand result = code.temp(RegClass.scalar(inputs.getFirst().dwords()));
    return code.add(Pseudo.P_LINEAR_PHI, List.of(result), inputs.toArray(Operand[]::new));
  }

  /**
   * Starts a loop's header.
   *
   * @param exits the places after the loop for which it parks lanes
   * @return its uniform parameters
   */
  List<Operand> enterLoop(int place, List<Integer> exits) {
    Arrival way = Objects.requireNonNull(arrivals.remove(place)).getFirst();
    Block header = newBlock().loopDepth(loops.size() + 1);
    jump(way.from(), header);
    waiting = new TreeMap<>(way.waiting());
    idle = way.idle();
    OpenLoop loop =
        new OpenLoop(
            header,
            way.uniforms().stream().map(first -> phi(List.of(first))).toList(),
            new LinkedHashMap<>());
    for (int exit : exits) {
      Instruction mask = phi(List.of(take(exit)));
      loop.masks().put(exit, mask);
      waiting.put(exit, mask.result(0));
    }
    loops.push(loop);
    return loop.uniforms().stream().map(phi -> phi.result(0)).toList();
  }

  /** Ends the block with the back edge of the innermost loop. */
  void repeat(List<Operand> uniforms) {
    skipIfIdle();
    OpenLoop loop = loops.pop();
    jump(code.block(), loop.header());
    for (int i = 0; i < uniforms.size(); i++) {
      loop.uniforms().get(i).operands().add(uniforms.get(i));
    }
    loop.masks().forEach((exit, phi) -> phi.operands().add(take(exit)));
  }
}
