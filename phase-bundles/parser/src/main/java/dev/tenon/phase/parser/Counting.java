package dev.tenon.phase.parser;

import dev.tenon.count.Counter;
import dev.tenon.count.Counter.Kind;
import dev.tenon.count.Counters;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the counts that the options ask for.
 *
 * <p>A count is an effect, so no frame state from before it is used after it. That is why nothing
 * is counted twice: after a deoptimization the interpreter, which counts nothing, runs at most the
 * counted bytecode itself.
 */
final class Counting {
  private static final Counting OFF = new Counting(null, Set.of(), 0);
  private static final Counter WORK = new Counter(Kind.WORK, 0, "");
  private static final double NULL_SHARE = 0.1;

  private final @Nullable Counters counters;
  private final Set<Kind> kinds;

  /** The work at which the code gives up, or zero. */
  private final int threshold;

  private Counting(@Nullable Counters counters, Set<Kind> kinds, int threshold) {
    this.counters = counters;
    this.kinds = kinds;
    this.threshold = threshold;
  }

  /**
   * Code that gives up at the threshold is only built while the work is below it, and the work
   * never falls. So a method is not compiled again and again.
   *
   * @param remarking whether to tell what was decided
   */
  static Counting of(Compilation compilation, Context context, boolean remarking) {
    Set<Kind> kinds =
        Objects.requireNonNull(CountOptions.kinds(context.option(CountOptions.COUNT)));
    if (kinds.isEmpty()) {
      return OFF;
    }
    Counters counters = Objects.requireNonNull(compilation.counters(), "the host has no counters");
    int threshold = context.option(CountOptions.RECOMPILE_AFTER);
    boolean done = threshold > 0 && counters.work() >= threshold;
    if (remarking) {
      String work = threshold + " entries and loop iterations";
      context.remark(
          null,
          done
              ? "compiled with the counts of " + work + ", and without counters"
              : "counts " + CountOptions.names(kinds) + (threshold > 0 ? " for " + work : ""));
    }
    return done ? OFF : new Counting(counters, kinds, threshold);
  }

  /** The same for code whose counts would tell nothing. It only adds to the work. */
  Counting onlyWork() {
    return this == OFF ? OFF : new Counting(counters, EnumSet.noneOf(Kind.class), threshold);
  }

  boolean has(Kind kind) {
    return counters != null && kinds.contains(kind);
  }

  /** At the start of a method, once it has its lock. */
  void entry(Parse parse) {
    if (parse.site == null) {
      work(parse);
    }
    if (has(Kind.ENTRIES)) {
      count(parse, new Counter(Kind.ENTRIES, 0, ""), parse.builder.i32(0));
    }
  }

  /** At the entry of the compiled method, and at each loop's header. */
  void work(Parse parse) {
    if (threshold == 0) {
      return;
    }
    Builder builder = parse.builder;
    HeapObject cells = counters().cells(parse.compilation.method(), WORK);
    Value before = count(builder, cells, builder.i32(0));
    parse.renewState();
    if (parse.finalizable != null) {
      // The interpreter's return reads the receiver, though no bytecode does.
      parse.frame.setSlot(0, parse.finalizable);
    }
    // The log of lost bets is not asked: a later generation may have a higher threshold.
    Trap trap = new Trap(Trap.Reason.THRESHOLD, parse.state().position());
    builder.guard(builder.compare(Condition.LT, before, threshold), trap, parse.state());
  }

  /** Before the branch that ends the node, or the comparison that is fused with it. */
  void branch(Parse parse, Value jumps) {
    if (has(Kind.BRANCHES)) {
      int bci = parse.node.last();
      Counter counter = new Counter(Kind.BRANCHES, bci, mnemonic(parse, bci));
      count(parse, counter, parse.builder.op(Op.FROM_BOOL, jumps));
    }
  }

  /** The cells of the switch with these keys, or null if switches are not counted. */
  @Nullable HeapObject cellsOfSwitch(Parse parse, int[] keys) {
    if (!has(Kind.SWITCHES)) {
      return null;
    }
    List<Integer> boxed = Arrays.stream(keys).boxed().toList();
    Counter counter = new Counter(Kind.SWITCHES, parse.bci(), mnemonic(parse, parse.bci()), boxed);
    return counters().cells(parse.method, counter);
  }

  /** Before a test of the top of the stack for a type. */
  void typeTest(Parse parse, JavaClass tested) {
    if (!has(Kind.NULLS) && !has(Kind.TYPES)) {
      return;
    }
    Builder builder = parse.builder;
    String subject = mnemonic(parse, parse.bci()) + " " + tested.name();
    Value object = parse.frame.peek(1);
    Value isNull = builder.compare(Condition.EQ, object, 0);
    if (has(Kind.NULLS)) {
      Counter counter = new Counter(Kind.NULLS, parse.bci(), subject);
      count(parse, counter, builder.op(Op.FROM_BOOL, isNull));
    }
    if (has(Kind.TYPES) && !isNull.is(1)) {
      Join done = new Join(builder);
      done.arriveIf(isNull, NULL_SHARE, null);
      countClass(parse, subject, builder.refine(object, Type.NON_NULL));
      done.arrive(null);
      done.finish();
    }
  }

  /**
   * Before a call whose checks have passed. Whether it is inlined is counted by {@link #inlined}
   * and by the host, when that is known.
   *
   * @param receiver null unless it chooses the method
   */
  void call(Parse parse, JavaMethod callee, @Nullable Value receiver) {
    if (!has(Kind.CALLS) && !has(Kind.TYPES)) {
      return;
    }
    String subject =
        mnemonic(parse, parse.bci()) + " " + callee.holder().name() + "::" + callee.name();
    if (has(Kind.TYPES) && receiver != null) {
      countClass(parse, subject, receiver);
    }
    if (has(Kind.CALLS)) {
      var _ = counters().cells(parse.method, new Counter(Kind.CALLS, parse.bci(), subject));
    }
  }

  /** Before the body that stands in a call's place. */
  void inlined(CallSite site) {
    if (counters != null) {
      Position at = site.state().position();
      HeapObject cells = counters.cellsOfCall(at.method(), at.bci());
      if (cells != null) {
        count(site.builder(), cells, site.builder().i32(Counter.INLINED));
      }
    }
  }

  private void countClass(Parse parse, String subject, Value object) {
    Builder builder = parse.builder;
    Counter counter = new Counter(Kind.TYPES, parse.bci(), subject);
    JavaClass mirrors = parse.compilation.wellKnown("java.lang.Class");
    builder.op(
        Op.COUNT_CLASS,
        builder.function().literal(counters().cells(parse.method, counter)),
        builder.function().literal(counters().newClasses(parse.method, counter)),
        builder.emit(Op.CLASS_OF, Type.exactly(mirrors), null, null, object));
    parse.renewState();
  }

  private void count(Parse parse, Counter counter, Value cell) {
    count(parse.builder, counters().cells(parse.method, counter), cell);
    parse.renewState();
  }

  static Value count(Builder builder, HeapObject cells, Value cell) {
    return builder.op(Op.COUNT, builder.function().literal(cells), cell);
  }

  private Counters counters() {
    return Objects.requireNonNull(counters);
  }

  private static String mnemonic(Parse parse, int bci) {
    return parse.code.opcode(bci).name().toLowerCase(Locale.ROOT);
  }
}
