package dev.tenon.interpreter;

import dev.tenon.ir.Function;
import java.util.Arrays;
import java.util.List;

/** Runs a function that the verifier accepts, at any level. */
public final class Interpreter {
  /** How many instructions a run may take. */
  static final int FUEL = 1_000_000;

  private Interpreter() {}

  /** {@link #run(Function, Meanings, long, List)} with opaque calls, and numbers for arguments. */
  public static Outcome run(Function function, Number... arguments) {
    return run(function, Meanings.OPAQUE, 0, Arrays.stream(arguments).map(Datum::of).toList());
  }

  /**
   * Runs it once.
   *
   * @param seed decides what memory holds and what opaque calls do
   * @throws IllegalArgumentException unless there is an argument for each parameter
   */
  public static Outcome run(
      Function function, Meanings meanings, long seed, List<Datum> arguments) {
    return new Run(function, new World(function), meanings, seed, FUEL).from(arguments);
  }
}
