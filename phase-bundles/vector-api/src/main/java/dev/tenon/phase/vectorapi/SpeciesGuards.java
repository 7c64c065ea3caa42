package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.plugin.Context;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns guesses into facts, by guards.
 *
 * <p>A value that enters a loop is guarded on its way in. Inside, the loop's parameter then has a
 * proved class, and needs no box.
 */
final class SpeciesGuards {
  private final Builder builder;
  private final Inference facts;
  private final Guesses guesses;
  private final Context context;

  SpeciesGuards(Builder builder, Inference facts, Guesses guesses, Context context) {
    this.builder = builder;
    this.facts = facts;
    this.guesses = guesses;
    this.context = context;
  }

  /** Guards the unknown values that come from outside, where they reach a merge or a call. */
  void guardSources(List<Instruction> invokes) {
    for (Parameter merge : guesses.merges()) {
      Form form = guesses.of(merge);
      Block block = merge.block();
      // Splitting an edge changes the order of the predecessors.
      Edge[] edges = new Edge[block.predecessorCount()];
      Arrays.setAll(edges, block::predecessor);
      for (Edge edge : edges) {
        if (form != null && isUnknownSource(edge.argument(merge.index()))) {
          guard(edge, merge, form);
        }
      }
    }
    guardOperands(invokes, true);
  }

  /** Guards every unknown operand that decides a species. */
  void guardCalls(List<Instruction> invokes) {
    guardOperands(invokes, false);
  }

  private void guardOperands(List<Instruction> invokes, boolean onlySources) {
    for (Instruction invoke : invokes) {
      int given = Objects.requireNonNull(facts.callOf(invoke)).row().givenSpecies();
      for (int i = 0; i < invoke.operandCount(); i++) {
        Value operand = invoke.operand(i);
        if ((i == 0 || i == given)
            && (onlySources ? isUnknownSource(operand) : facts.isUnknown(operand))) {
          guard(invoke, i, guesses.of(invoke, i));
        }
      }
    }
  }

  /** Whether no other value's form would tell this one's. */
  private boolean isUnknownSource(Value value) {
    Value root = value.unrefined();
    Call call = facts.callOf(root);
    boolean merges = root instanceof Parameter merge && merge.block().predecessorCount() > 0;
    return facts.isUnknown(value) && !merges && (call == null || call.row().result() == null);
  }

  private void guard(Instruction invoke, int operand, @Nullable Form form) {
    Value value = invoke.operand(operand);
    if (form != null && mayGuard(value, form, invoke.requiredState())) {
      builder.before(invoke);
      invoke.setOperand(operand, guard(value, form, invoke.requiredState()));
    }
  }

  private void guard(Edge edge, Parameter merge, Form form) {
    Value value = edge.argument(merge.index());
    FrameState state = stateOn(edge);
    if (state != null && mayGuard(value, form, state)) {
      Edge last = edge.source().terminator().op() == Op.JUMP ? edge : edge.split().successor(0);
      builder.before(last.source().terminator());
      last.setArgument(merge.index(), guard(value, form, state));
    }
  }

  private boolean mayGuard(Value value, Form form, FrameState state) {
    JavaClass bound = value.type().bound();
    return (bound == null || form.type().isSubtypeOf(bound))
        && !(value.unrefined() instanceof Constant)
        && builder.function().compilation().maySpeculate(trap(state));
  }

  private Value guard(Value value, Form form, FrameState state) {
    if (context.remarking()) {
      String name = form.species().form(Slot.VECTOR).type().name();
      context.remark(state.position(), "guarded the guess that the species is that of " + name);
    }
    Trap trap = trap(state);
    if (form.role() == Slot.SPECIES) {
      Value species = builder.function().literal(form.species().object());
      builder.guard(builder.compare(Condition.EQ, value, species), trap, state);
      return species;
    }
    Value present =
        builder.guard(builder.compare(Condition.NE, value, 0), trap, state, value, Type.NON_NULL);
    Value matches = builder.opWith(Op.HAS_CLASS, form.type(), present);
    return builder.guard(matches, trap, state, present, Type.exactly(form.type()));
  }

  private static Trap trap(FrameState state) {
    return new Trap(Trap.Reason.SPECIES, state.position());
  }

  /**
   * The first state of an edge's target in terms of the edge's arguments, or null if there is none.
   */
  private static @Nullable FrameState stateOn(Edge edge) {
    Instruction first = edge.target().first();
    while (first != null && first.state() == null && first.effect().isRemovable()) {
      first = first.next();
    }
    if (first == null || !resumesBefore(first)) {
      return null;
    }
    ArrayDeque<FrameState> frames = new ArrayDeque<>();
    for (FrameState frame = first.state(); frame != null; frame = frame.caller()) {
      frames.push(frame);
    }
    FrameState mapped = null;
    for (FrameState frame : frames) {
      @Nullable Value[] slots = frame.slots();
      for (int i = 0; i < slots.length; i++) {
        Value value = slots[i];
        if (value != null) {
          slots[i] = valueOn(edge, value);
          if (slots[i] == null) {
            return null;
          }
        }
      }
      mapped = frame.with(slots, mapped);
    }
    return mapped;
  }

  private static boolean resumesBefore(Instruction at) {
    return switch (at.op()) {
      case POLL, CHECKPOINT, INVOKE -> true;
      case GUARD -> !at.attribute(Trap.class).committed();
      default -> false;
    };
  }

  /** Null for a value that the edge's target has yet to compute. */
  private static @Nullable Value valueOn(Edge edge, Value value) {
    Value source = value;
    while (source instanceof Instruction made && made.block() == edge.target()) {
      source = made.refined();
    }
    return source instanceof Parameter parameter && parameter.block() == edge.target()
        ? edge.argument(parameter.index())
        : source;
  }
}
