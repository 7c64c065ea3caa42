package dev.tenon.phase.loops;

import dev.tenon.analysis.internal.CanonicalLoop;
import dev.tenon.analysis.internal.Copying;
import dev.tenon.analysis.internal.Fragment;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;

/**
 * Splits a counted loop into a pre, a main and a post loop. The main loop runs whole rounds inside
 * a {@link Window}, with one test for each round, and in strips, with one poll for each strip.
 *
 * <pre>
 * while (i &lt; near) { iteration }            pre loop, if the window opens late
 * if (i &lt; far) {
 *   loop {
 *     stop = min(far, i + strip)
 *     do { round } while (i &lt; stop)         main loop
 *     if (i &gt;= far) break
 *     poll                                  with the state of the iteration to come
 *   }
 * }
 * loop { iteration }                        post loop
 * </pre>
 *
 * The pre and post loops have all of the original's tests, so whatever the window leaves out still
 * runs as it did, wrapping around included. Nothing here is a bet.
 */
final class MainLoop implements Transformation {
  /** Where the main loop polls. */
  enum Polling {
    EACH_ROUND,
    EACH_STRIP,
    /** The loop is short. */
    NEVER
  }

  /** What is known about the iterations that the main loop leaves. */
  enum Rest {
    /** Nothing: the post loop keeps its poll. */
    ANY,
    /** The loop's test fails within one more round: the post loop needs no poll. */
    SHORT,
    /** The same, and they are so few that they need no loop. The test is a branch. */
    UNROLLED
  }

  /**
   * The choices of a policy.
   *
   * @param strip the iterations of a strip
   * @param trips how often the original's header is expected to run for one entry
   */
  record Plan(Polling polling, int strip, Rest rest, double trips) {}

  /** How likely a loop that the profile has seen is long enough for the main loop. */
  private static final double ENTERED = 0.95;

  private final CanonicalLoop loop;
  private final Instruction test;
  private final Window window;
  private final Unrolling unrolling;
  private final Plan plan;
  private final int counter;

  /** The loop must have a {@linkplain CanonicalLoop#entryState state}. The test ends it. */
  MainLoop(CanonicalLoop loop, Instruction test, Window window, Unrolling unrolling, Plan plan) {
    this.loop = loop;
    this.test = test;
    this.window = window;
    this.unrolling = unrolling;
    this.plan = plan;
    counter = window.counter().index();
  }

  @Override
  public int copies() {
    int factor = unrolling.factor();
    return (window.opensLate() ? 1 : 0) + (plan.rest == Rest.UNROLLED ? 2 * factor - 2 : factor);
  }

  @Override
  public String outcome() {
    String polls =
        switch (plan.polling) {
          case EACH_ROUND -> "with a safepoint poll in each round";
          case EACH_STRIP -> "in strips of " + plan.strip + " between safepoint polls";
          case NEVER -> "with no safepoint poll";
        };
    return (unrolling.factor() > 1 ? "unrolled " + unrolling.factor() + " times, " : "run ")
        + polls
        + (window.testCount() > 1 ? ", branches decided: " + (window.testCount() - 1) : "")
        + (window.opensLate() ? ", after a pre loop" : "");
  }

  @Override
  public void apply(Copying copying, Builder builder) {
    Fragment fragment = copying.open(loop);
    Block post = blockLikeHeader(window.counter().type(), builder);
    Value near = window.buildNearEnd(builder);
    Value far = window.buildFarEnd(unrolling.factor(), builder);
    Value[] start = fragment.entryArguments();
    if (near != null && window.opensLate()) {
      start = buildPreLoop(fragment, near, builder);
    } else if (near != null) {
      builder.leaveIf(isShortOf(start, near, builder), Builder.RARE, post, start.clone());
    }
    builder.leaveIf(builder.not(isShortOf(start, far, builder)), 1 - ENTERED, post, start.clone());
    buildMainLoop(fragment, start, far, post, builder);
    buildRest(fragment, parametersOf(post), builder.at(post));
  }

  /** Gives the values with which the window is reached. */
  private Value[] buildPreLoop(Fragment fragment, Value near, Builder builder) {
    Block head = blockLikeHeader(window.counter().type(), builder);
    Block reached = builder.function().newBlock();
    builder.jump(head, fragment.entryArguments());
    Value early = isShortOf(parametersOf(head), near, builder.at(head));
    builder.leaveIf(builder.not(early), 0.5, reached);
    Value[] next = fragment.copy().inside(parametersOf(head));
    if (next != null) {
      builder.jump(head, next);
    }
    builder.at(reached);
    return parametersOf(head);
  }

  private void buildMainLoop(
      Fragment fragment, Value[] start, Value far, Block post, Builder builder) {
    Type inWindow = window.typeBetween(start[counter], far);
    Block strips = plan.polling == Polling.EACH_STRIP ? blockLikeHeader(inWindow, builder) : null;
    Value stop = far;
    if (strips != null) {
      builder.jump(strips, start.clone());
      stop = buildStop(strips.parameter(counter), far, builder.at(strips));
    }
    Block head = blockLikeHeader(inWindow, builder);
    builder.jump(head, strips == null ? start.clone() : parametersOf(strips));
    Op point = plan.polling == Polling.EACH_ROUND ? Op.POLL : Op.CHECKPOINT;
    resume(point, parametersOf(head), builder.at(head));
    Value[] next = unrolling.build(fragment, parametersOf(head), builder);
    if (next == null) {
      return;
    }
    double rounds = Math.max(plan.trips / unrolling.factor(), 2);
    builder.leaveIf(isShortOf(next, stop, builder), 1 - 1 / rounds, head, next.clone());
    if (strips == null) {
      builder.jump(post, next);
      return;
    }
    double more = Math.min(0.5, plan.trips / plan.strip);
    builder.leaveIf(builder.not(isShortOf(next, far, builder)), 1 - more, post, next.clone());
    resume(Op.POLL, next, builder);
    builder.jump(strips, next);
  }

  /** The counter is short of the far end, so their distance is right as an unsigned number. */
  private Value buildStop(Value from, Value far, Builder builder) {
    long length = plan.strip * window.stride();
    Value left = length > 0 ? builder.op(Op.SUB, far, from) : builder.op(Op.SUB, from, far);
    Value isLast = builder.compare(Condition.ULT, left, Math.abs(length));
    return builder.op(Op.SELECT, isLast, far, builder.op(Op.ADD, from, length));
  }

  private void buildRest(Fragment fragment, Value[] start, Builder builder) {
    if (plan.rest == Rest.UNROLLED) {
      Value[] values = start;
      for (int i = 1; i < unrolling.factor() && values != null; i++) {
        expectExit(0.5);
        values = fragment.copy().withoutPoll().inside(values);
      }
      if (values != null) {
        Window.Test exit = window.exit();
        fragment.copy().withoutPoll().assume(exit.condition(), !exit.answer()).inside(values);
      }
      return;
    }
    builder.jump(loop.header(), start);
    expectExit(2.0 / (unrolling.factor() + 2));
    if (plan.rest == Rest.SHORT) {
      PollRemoval.remove(loop, builder);
    }
  }

  private void expectExit(double probability) {
    for (int i = 0; i < test.edgeCount(); i++) {
      Edge edge = test.edge(i);
      edge.setProbability(loop.contains(edge.target()) ? 1 - probability : probability);
    }
  }

  private void resume(Op point, Value[] values, Builder builder) {
    builder.append(point, Type.VOID, null, Objects.requireNonNull(loop.stateWith(values)));
  }

  private Value isShortOf(Value[] values, Value end, Builder builder) {
    return builder.compare(window.shortOf(), values[counter], end);
  }

  private Block blockLikeHeader(Type counterType, Builder builder) {
    Block block = builder.function().newBlock();
    for (int i = 0; i < loop.header().parameterCount(); i++) {
      block.addParameter(i == counter ? counterType : loop.header().parameter(i).type());
    }
    return block;
  }

  private static Value[] parametersOf(Block block) {
    Value[] parameters = new Value[block.parameterCount()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = block.parameter(i);
    }
    return parameters;
  }
}
