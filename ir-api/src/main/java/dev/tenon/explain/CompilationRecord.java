package dev.tenon.explain;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What became of one request to compile a method. If it took several attempts, the notes, calls and
 * times are those of the last.
 *
 * @param method the full name, {@code package.Class::method(descriptor)}
 * @param id the host's number for it, or -1 if it was declined before it began
 * @param loop where the code is entered, if it replaces a running loop
 * @param generation its number, or 0 where there are no generations or none took the request
 * @param reason why there is no code; empty if there is
 * @param setbacks for each attempt that failed or cost too much, what ended it and what was done
 *     next
 * @param nanoseconds that the whole request took
 * @param stepNanoseconds by the id of each phase and pass, in the order in which they first ran
 * @param bytecodes bytes of bytecode, inlined copies included
 * @param notes in the order in which they were made
 * @param calls each after the inlined call that holds it; see {@link InlineTree}
 */
public record CompilationRecord(
    String method,
    int id,
    @Nullable Place loop,
    int generation,
    Outcome outcome,
    String reason,
    List<String> setbacks,
    long nanoseconds,
    Map<String, Long> stepNanoseconds,
    int bytecodes,
    int codeBytes,
    List<Note> notes,
    List<Call> calls) {

  /** How a request ended. */
  public enum Outcome {
    COMPILED,
    /** There is no code, and nothing is wrong with the compiler. */
    DECLINED,
    /** The same, but the host may ask again. */
    POSTPONED,
    /** There is no code, because a step failed. */
    FAILED;

    /** As in JSON. */
    public String text() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A {@link Remark}, and the id of the step that made it. */
  public record Note(
      Remark.Kind kind, String step, @Nullable Place place, String message, double frequency) {}

  /**
   * A {@link CallRemark}.
   *
   * @param callee its full name
   * @param size the callee's bytes of bytecode
   */
  public record Call(
      Place place,
      String callee,
      int size,
      CallRemark.Fate fate,
      String reason,
      double frequency) {}
}
