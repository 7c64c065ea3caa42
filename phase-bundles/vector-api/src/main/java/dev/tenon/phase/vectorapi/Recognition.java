package dev.tenon.phase.vectorapi;

import dev.tenon.explain.Remark;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The phase's work on one function: it finds the species, then builds the calls in the table. */
final class Recognition {
  private final Function function;
  private final Context context;
  private final Builder builder;

  /** The calls in the table, each after those that dominate it. */
  private final List<Instruction> invokes = new ArrayList<>();

  private final @Nullable Call[] calls;
  private final Library library;
  private final IdentityHashMap<Value, Segment> segments = new IdentityHashMap<>();

  /**
   * Prepares the work.
   *
   * @param ofTheApi the invokes of any of the API's methods, in reverse post-order; at least one
   */
  Recognition(Function function, Context context, List<Instruction> ofTheApi) {
    this.function = function;
    this.context = context;
    this.builder = new Builder(function);
    this.calls = new Call[function.valueCount()];
    this.library = new Library(method(ofTheApi.getFirst()).holder());
    for (Instruction invoke : ofTheApi) {
      Row row = VectorApi.rowOf(method(invoke));
      if (row != null) {
        invokes.add(invoke);
        calls[invoke.id()] = new Call(library, row, method(invoke), invoke::operand);
      } else if (!VectorApi.isOfTheApi(invoke.requiredState().position().method())) {
        remark(invoke, "Tenon has no vector code for this method");
      }
    }
  }

  void run() {
    Inference facts = new Inference(function, library, calls);
    if (hasUnknown(facts)) {
      guards(facts).guardSources(guessable());
      facts = new Inference(function, library, calls);
    }
    if (hasUnknown(facts)) {
      guards(facts).guardCalls(guessable());
      facts = new Inference(function, library, calls);
    }
    facts.sharpenTypes();
    for (Instruction invoke : invokes) {
      expand(invoke, Objects.requireNonNull(calls[invoke.id()]), facts);
    }
  }

  private SpeciesGuards guards(Inference facts) {
    Guesses guesses = new Guesses(function, library, facts, guessable());
    return new SpeciesGuards(builder, facts, guesses, context);
  }

  /** A profile inside the library tells of all its callers, and so is no reason for a guard. */
  private List<Instruction> guessable() {
    List<Instruction> guessable = new ArrayList<>();
    for (Instruction invoke : invokes) {
      if (!VectorApi.isOfTheApi(invoke.requiredState().position().method())) {
        guessable.add(invoke);
      }
    }
    return guessable;
  }

  /** Whether any vector, mask, shuffle or species that a call takes is unknown. */
  private boolean hasUnknown(Inference facts) {
    for (Instruction invoke : invokes) {
      List<Slot> slots = Objects.requireNonNull(calls[invoke.id()]).row().slots();
      for (int i = 0; i < slots.size(); i++) {
        if (Slot.ROLES.contains(slots.get(i)) && facts.isUnknown(invoke.operand(i).unrefined())) {
          return true;
        }
      }
    }
    return false;
  }

  private void expand(Instruction invoke, Call call, Inference facts) {
    String objection = call.objection(facts);
    if (objection != null) {
      remark(invoke, objection);
    } else if (!call.isReady(facts)) {
      awaitFirstRun(invoke);
    } else if (call.operator() == Operator.FMA && !hasFma(call, facts)) {
      remark(invoke, "the target has no fused multiply-add");
    } else {
      int index = call.row().slots().indexOf(Slot.SEGMENT);
      Segment segment = index < 0 ? null : segment(invoke, invoke.operand(index));
      CallSite.rebuild(
          invoke,
          builder,
          1,
          site -> {
            Expansion.build(call, facts, site, segment);
            return true;
          });
      remark(invoke, null);
    }
  }

  /** It is the one op that cannot be built from others. */
  private boolean hasFma(Call call, Inference facts) {
    Kind scalar = Objects.requireNonNull(call.species(facts)).kind().scalar();
    return function.compilation().emulates(Op.FMA)
        || context.target().supports(Op.FMA, scalar, function.compilation().machine());
  }

  /** The interpreter initializes the classes, and the method is then compiled again. */
  private void awaitFirstRun(Instruction invoke) {
    Trap trap = new Trap(Trap.Reason.UNINITIALIZED, invoke.requiredState().position());
    if (function.compilation().maySpeculate(trap)) {
      builder.before(invoke).guard(builder.bool(false), trap, invoke.requiredState());
    } else {
      remark(invoke, "a class of its species is not initialized");
    }
  }

  private Segment segment(Instruction invoke, Value operand) {
    Value root = operand.unrefined();
    Segment segment = segments.get(root);
    if (segment != null) {
      return segment;
    }
    Instruction home = Segment.homeOf(root);
    if (home == null) {
      return Segment.read(builder, operand, invoke);
    }
    segment = Segment.read(builder, root, home);
    segments.put(root, segment);
    return segment;
  }

  private void remark(Instruction invoke, @Nullable String objection) {
    if (objection == null ? context.detailing() : context.remarking()) {
      String outcome = objection == null ? "built as vector code" : "stays a call: " + objection;
      context.remark(
          objection == null ? Remark.Kind.DETAIL : Remark.Kind.SLOW_OPERATION,
          invoke.requiredState().position(),
          method(invoke).fullName() + ": " + outcome);
    }
  }

  private static JavaMethod method(Instruction invoke) {
    return invoke.attribute(Invocation.class).method();
  }
}
