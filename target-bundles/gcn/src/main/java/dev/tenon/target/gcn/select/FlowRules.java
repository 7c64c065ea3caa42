package dev.tenon.target.gcn.select;

import dev.tenon.ir.Block;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.target.gcn.kernel.GcnOp;
import dev.tenon.target.gcn.select.Wave.Entry;
import dev.tenon.target.gcn.select.Wave.Idle;
import dev.tenon.target.gcn.select.Wave.Lanes;
import dev.tenon.target.gcn.structure.Divergence;
import dev.tenon.target.gcn.structure.Order;
import dev.tenon.target.gcn.structure.Structure;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Register;
import dev.tenon.target.gcnisa.op.Sopp;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The start and the end of each block, in both CFGs, as {@link Divergence} has planned them.
 *
 * <p>A wave with no lane may run on, since vector instructions then do nothing. It is led past only
 * what would do harm or take long.
 */
final class FlowRules {
  /** How many instructions are cheaper to run with no lane than to branch around. */
  private static final int NOT_WORTH_SKIPPING = 3;

  private final Emitter code;
  private final Values values;
  private final Tests tests;
  private final Structure structure;
  private final Order order;
  private final Divergence divergence;
  private final Wave wave;
  private final LanePaths paths;

  /** Whether the next block goes on in the logical part of the machine block before it. */
  private boolean continues;

  FlowRules(Emitter code, Values values, Tests tests, Structure structure) {
    this.code = code;
    this.values = values;
    this.tests = tests;
    this.structure = structure;
    order = structure.order();
    divergence = structure.divergence();
    wave = new Wave(code, order.place(order.end()));
    paths = new LanePaths(code);
  }

  void begin(Block block) {
    tests.forget();
    int place = order.place(block);
    if (continues) {
      continues = false;
    } else if (place == 0 || block == order.trap()) {
      paths.open(place, List.of());
    } else {
      List<Operand> uniforms =
          order.isHeader(block)
              ? wave.enterLoop(place, exitsOf(block))
              : wave.enter(place, entryOf(block));
      if (skips(block)) {
        wave.skipIfIdle();
      }
      List<Parameter> vectors = parameters(block, true);
      define(parameters(block, false), uniforms);
      define(
          vectors,
          paths.open(
              place,
              vectors.stream()
                  .map(each -> RegClass.vector(each.kind().bits() / Integer.SIZE))
                  .toList()));
    }
  }

  private List<Integer> exitsOf(Block header) {
    return divergence.recordedIn(Objects.requireNonNull(order.loopOf(header))).stream()
        .map(order::place)
        .toList();
  }

  private Entry entryOf(Block block) {
    if (block == order.end()) {
      return order.trap() == null ? Entry.DIRECT : Entry.GATHERING;
    }
    return divergence.isRestored(block)
        ? Entry.RESTORING
        : divergence.gathers(block) ? Entry.GATHERING : Entry.DIRECT;
  }

  private boolean skips(Block block) {
    if (wave.idle() == Idle.NEVER || order.isStub(block) || block == order.end()) {
      return false;
    }
    if (Structure.instructions(block).stream().anyMatch(this::needsALane)) {
      return true;
    }
    int next = Math.max(wave.nextWaiting(), order.place(block));
    return wave.idle() == Idle.OFTEN
        && order.blocks().subList(order.place(block), next).stream()
                .flatMap(each -> Structure.instructions(each).stream())
                .limit(2 * NOT_WORTH_SKIPPING + 2)
                .mapToInt(
                    at ->
                        at.op() == Op.JUMP
                            ? 0
                            : at.effect() == Effect.NONE ? 1 : NOT_WORTH_SKIPPING)
                .sum()
            > NOT_WORTH_SKIPPING;
  }

  /** What has shown a scalar load's address to be right may be a test that no lane has passed. */
  private boolean needsALane(Instruction at) {
    return GcnOp.of(at) == GcnOp.BARRIER || MemoryRules.mayBeScalar(at, structure);
  }

  /** Only the vector unit does arithmetic on floats, so they are never kept in SGPRs. */
  private List<Parameter> parameters(Block block, boolean inVgprs) {
    return IntStream.range(0, block.parameterCount())
        .mapToObj(block::parameter)
        .filter(each -> inVgprs == (divergence.isDivergent(each) || each.kind().isFloat()))
        .toList();
  }

  private void define(List<Parameter> parameters, List<Operand> operands) {
    for (int i = 0; i < parameters.size(); i++) {
      values.define(parameters.get(i), operands.get(i));
    }
  }

  void end(Block block) {
    Instruction last = block.terminator();
    if (last.op() == Op.RETURN || block == order.trap()) {
      finish(block);
      return;
    }
    divergence.savedBy(block).forEach(later -> wave.save(order.place(later)));
    if (last.op() == Op.JUMP) {
      jump(last.edge(0));
    } else if (divergence.isDivergent(last)) {
      split(last);
    } else {
      branch(last);
    }
  }

  /** The trap is the end's successor for every purpose, since no VGPR lives into either. */
  private void finish(Block block) {
    Block trap = order.trap();
    if (trap == null || block == trap) {
      paths.close();
      code.add(Sopp.S_ENDPGM, List.of());
    } else {
      paths.lead(order.place(trap), List.of());
      paths.close();
      wave.invert(order.place(trap));
      wave.fork(Sopp.S_CBRANCH_EXECNZ, Operand.EXEC, () -> code.add(Sopp.S_ENDPGM, List.of()));
    }
  }

  private void jump(Edge edge) {
    Block target = edge.target();
    if (isStraight(edge)) {
      continues = true;
      return;
    }
    List<Operand> uniforms = arguments(edge, false).map(code::uniform).toList();
    lead(edge);
    paths.close();
    if (order.place(target) <= order.place(edge.source())) {
      wave.repeat(uniforms);
    } else {
      if (order.isHeader(target)) {
        wave.skipIfIdle();
      }
      leave(edge, uniforms);
    }
  }

  private boolean isStraight(Edge edge) {
    Block target = edge.target();
    return order.place(target) == order.place(edge.source()) + 1
        && target.predecessorCount() == 1
        && target != order.end()
        && order.loopOf(target) == order.loopOf(edge.source())
        && !skips(target);
  }

  private Stream<Operand> arguments(Edge edge, boolean inVgprs) {
    return parameters(edge.target(), inVgprs).stream()
        .map(each -> values.of(edge.argument(each.index())));
  }

  private void lead(Edge edge) {
    if (edge.target() != order.trap()) {
      paths.lead(
          order.place(edge.target()),
          arguments(edge, true).map(each -> each.isVgpr() ? each : code.copy(each)).toList());
    }
  }

  /** Sends all running lanes along a forward edge. */
  private void leave(Edge edge, List<Operand> uniforms) {
    int place = order.place(edge.target());
    if (divergence.records(edge)) {
      wave.park(place, Operand.EXEC);
    }
    if (divergence.parks(edge) || edge.target() == order.trap()) {
      wave.moveOn(Lanes.STALE);
    } else {
      wave.goTo(place, uniforms);
    }
  }

  private Truth takes(Edge edge) {
    Instruction branch = edge.source().terminator();
    Truth truth = values.truth(branch.operand(0));
    return edge == branch.edge(0) ? truth : truth.negated();
  }

  private static Edge other(Edge edge) {
    Block block = edge.source();
    return block.successor(block.successor(0) == edge ? 1 : 0);
  }

  /** A branch on which the lanes may part. Those for the earlier target go on. */
  private void split(Instruction branch) {
    Edge later = divergence.later(branch.block());
    Edge earlier = other(later);
    boolean records = divergence.records(later);
    Operand mask = tests.mask(takes(records ? later : earlier));
    if (later.target() == order.trap()) {
      wave.keep(mask, Idle.RARELY);
      jump(earlier);
      return;
    }
    lead(earlier);
    lead(later);
    paths.close();
    if (records) {
      wave.park(order.place(later.target()), mask);
      wave.drop(mask);
    } else {
      wave.keep(mask, Idle.OFTEN);
    }
    leave(earlier, List.of());
  }

  /** A branch that all lanes take the same way. */
  private void branch(Instruction branch) {
    Edge later = divergence.later(branch.block());
    Edge earlier = other(later);
    Truth truth = takes(earlier);
    Operand test = truth.isScalar() ? tests.flag(truth) : tests.mask(truth).at(Register.VCC);
    lead(earlier);
    lead(later);
    paths.close();
    wave.fork(
        truth.isScalar() ? Sopp.S_CBRANCH_SCC1 : Sopp.S_CBRANCH_VCCNZ,
        test,
        () -> leave(later, List.of()));
    leave(earlier, List.of());
  }
}
