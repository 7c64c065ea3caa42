package dev.tenon.phase.parser;

import dev.tenon.interpreter.Datum;
import dev.tenon.interpreter.Interpreter;
import dev.tenon.interpreter.Meanings;
import dev.tenon.interpreter.Outcome;
import dev.tenon.ir.Function;
import dev.tenon.ir.Op;
import dev.tenon.plugin.Compilation;
import java.util.Arrays;
import java.util.List;

/** What the IR interpreter makes of a function of numbers, in words to compare with the JVM's. */
final class Results {
  static final String THROWS = "throws";
  static final String DEOPTIMIZES = "deoptimizes";

  private Results() {}

  /** For on-stack replacement the arguments are the locals. */
  static String of(Function function, Object... arguments) {
    List<Datum> given = Arrays.stream(arguments).map(each -> Datum.of((Number) each)).toList();
    Meanings savedFrame =
        (at, _, _) -> at.is(Op.OSR_LOCAL) ? given.get(at.attribute(Integer.class)) : null;
    boolean replaces = function.compilation().entryBci() != Compilation.METHOD_ENTRY;
    Outcome outcome =
        Interpreter.run(function, savedFrame, 0, replaces ? List.of(Datum.of(0L)) : given);
    return switch (outcome.ending()) {
      case RETURNS -> outcome.value().toString();
      case THROWS -> THROWS;
      case DEOPTIMIZES -> DEOPTIMIZES;
      case UNDEFINED, OUT_OF_FUEL -> outcome.toString();
    };
  }
}
