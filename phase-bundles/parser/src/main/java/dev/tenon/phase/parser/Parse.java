package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Value;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.phase.parser.flow.Code;
import dev.tenon.phase.parser.flow.FlowGraph;
import dev.tenon.phase.parser.flow.Node;
import dev.tenon.phase.parser.flow.Odds;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One parse of one method: what is known about it, and where the parse stands. */
final class Parse {
  final Builder builder;
  final Compilation compilation;
  final JavaMethod method;
  final Bytecode bytecode;
  final Profile profile;
  final FlowGraph graph;
  final Code code;
  final Odds odds;
  final Merges merges;
  final Counting counting;
  final Meter meter;

  /** The call that the method replaces; null for the method being compiled. */
  final @Nullable CallSite site;

  final @Nullable Predicate<CallSite> calls;
  final @Nullable FrameState caller;

  /** The paths that return from a constructor, which wait until all its stores are known. */
  final List<Block> constructed = new ArrayList<>(0);

  /** Whether a final or stable field was written. */
  boolean wroteFinal;

  /** In Object's constructor, the receiver. */
  @Nullable Value finalizable;

  /** A constructor's receiver, unless the code is entered in its middle. */
  @Nullable Value underConstruction;

  Node node;
  Frame frame;

  /** How often the current path runs for each entry of the compiled function. */
  double frequency;

  private final boolean hasRuntime;
  private int bci;
  private @Nullable FrameState before;

  Parse(
      Builder builder,
      JavaMethod method,
      int entryBci,
      @Nullable CallSite site,
      @Nullable Predicate<CallSite> calls,
      Context context) {
    Bytecode body = method.bytecode();
    if (body == null) {
      throw new IllegalArgumentException(method.fullName() + " has no bytecode");
    }
    this.builder = builder;
    this.compilation = builder.function().compilation();
    this.hasRuntime = compilation.hasRuntime();
    this.method = method;
    this.bytecode = body;
    boolean plumbing = isHandlePlumbing(method);
    this.profile = plumbing ? Profile.NONE : method.profile();
    this.graph = new FlowGraph(method, body, entryBci);
    this.code = graph.code();
    this.odds = new Odds(code, profile);
    this.merges = new Merges(builder, graph.order().size());
    Counting asked = Counting.of(compilation, context, site == null);
    this.counting = plumbing ? asked.onlyWork() : asked;
    this.meter = new Meter(context.histogram(), builder);
    this.site = site;
    this.calls = calls;
    this.caller = site == null ? null : site.callerState();
    this.node = graph.entries().getFirst();
    this.frame = new Frame(body.maxLocals(), body.maxStack(), compilation.showsLocals());
    this.frequency = site == null ? 1 : site.frequency();
  }

  /** Such code is shared by many method handles, so its profile says nothing about this one. */
  private static boolean isHandlePlumbing(JavaMethod method) {
    return method.holder().name().startsWith("java.lang.invoke.")
        && method.is(JavaMethod.Trait.FORCE_INLINE);
  }

  int bci() {
    return bci;
  }

  /** Goes to an instruction, which the frame is about to run. */
  void moveTo(int index) {
    bci = index;
    before = null;
    builder.locate(position());
  }

  /** An effect has been built, so a state from before it must not be used again. */
  void renewState() {
    before = null;
  }

  private Position position() {
    return new Position(method, bci, caller == null ? null : caller.position());
  }

  /** The state before the current instruction. Ask first while its operands are on the stack. */
  FrameState state() {
    FrameState state = before;
    if (state == null) {
      state = frame.state(method, bci, FrameState.Mode.BEFORE, caller);
      if (!hasRuntime) {
        // Nobody will resume it, so it need keep no value alive. Phases still count its locks.
        @Nullable Value[] slots = state.slots();
        Arrays.fill(slots, 0, slots.length - state.lockCount(), null);
        state = state.with(slots, caller);
      }
      before = state;
    }
    return state;
  }

  /** A bet against this reason at the current instruction, or null if it may not be made. */
  @Nullable Trap bet(Trap.Reason reason) {
    Trap trap = new Trap(reason, position());
    return compilation.maySpeculate(trap) ? trap : null;
  }

  /** A trap that discards the code the first time, and from then on only leaves it. */
  Trap trap(Trap.Reason reason) {
    Trap bet = bet(reason);
    return bet == null ? new Trap(reason, null) : bet;
  }

  /** Ends the path by leaving an instruction that is not resolved to the interpreter. */
  void unresolved() {
    builder.deoptimize(trap(Trap.Reason.UNRESOLVED), state());
  }

  /** Ends the path at a successor, which takes over the frame. */
  void flowTo(Node target, Frame arriving, double probability) {
    merges.arrive(node, target, arriving, frequency * probability);
  }

  /** Where exceptions go once they leave the method; null if they leave the function. */
  @Nullable Block outerHandler() {
    return site == null ? null : site.handler();
  }
}
