package dev.tenon.interpreter;

import dev.tenon.ir.Trap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that can be seen of one run. Objects that the run made are numbered in the order in which
 * they come into sight, so equal text means equal heaps up to renaming.
 */
public final class Outcome {
  /** How a run ends. */
  public enum Ending {
    RETURNS,
    THROWS,
    DEOPTIMIZES,
    /** It did what has no meaning, or a value was not of its type. The function is at fault. */
    UNDEFINED,
    OUT_OF_FUEL
  }

  /** A point where the JVM's interpreter could take over: frames and heap, after some effects. */
  record Resumption(int effects, String state) {}

  /** The last thing that a run did. */
  record End(Ending ending, Datum value, String description, @Nullable Trap trap) {}

  private static final int MOST_EFFECTS_SHOWN = 12;

  final End end;

  /** Every state that the run passed. */
  final Set<Resumption> passed;

  /** Those of them in which it must be ready to hand over. */
  final List<Resumption> promised;

  final boolean arbitrary;
  final int steps;
  private final List<String> effects;

  Outcome(End end, Trace trace, int steps) {
    this.end = end;
    this.passed = trace.passed;
    this.promised = trace.promised;
    this.arbitrary = trace.arbitrary;
    this.effects = List.copyOf(trace.effects);
    this.steps = steps;
  }

  /** In which way the run ended. */
  public Ending ending() {
    return end.ending();
  }

  /** What was returned or thrown; else {@link Datum#NONE}. */
  public Datum value() {
    return end.value();
  }

  /** Whether it looked at bits that Java leaves open, so that other outcomes are as right. */
  public boolean isArbitrary() {
    return arbitrary;
  }

  /** What other code or other threads could see it do, in order. */
  public List<String> effects() {
    return effects;
  }

  /** The first effects and then the ending, one to a line. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>(effects.stream().limit(MOST_EFFECTS_SHOWN).toList());
    if (effects.size() > lines.size()) {
      lines.add("and " + (effects.size() - lines.size()) + " more effects");
    }
    lines.add(end.description());
    return String.join("\n", lines);
  }
}
