package dev.tenon.runtime.explain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.explain.CallRemark.Fate;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.CompilationRecord.Outcome;
import dev.tenon.explain.Place;
import dev.tenon.explain.Remark.Kind;
import dev.tenon.runtime.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExplainerTest {
  private static final String RUN = "p.A::run()V";
  private static final String GET = "p.B::get([I)Lp/B;";
  private static final Place LOOP = new Place(RUN, "A.java", 10, 2, null);
  private static final Place SITE = new Place(RUN, "A.java", 11, 7, null);
  private static final Place INSIDE = new Place(GET, "B.java", 5, 1, SITE);

  private final List<String> warnings = new ArrayList<>();

  private static CompilationRecord record(
      String method, int generation, Outcome outcome, List<Note> notes, List<Call> calls) {
    return new CompilationRecord(
        method,
        7,
        null,
        generation,
        outcome,
        "",
        List.of(),
        3_000_000,
        Map.of("parser", 5L),
        40,
        90,
        notes,
        calls);
  }

  private static CompilationRecord compiled(String method, int generation) {
    return record(method, generation, Outcome.COMPILED, List.of(), List.of());
  }

  private Explainer explainer(long memory, String... favourites) {
    return new Explainer(
        new ExplainOptions(List.of(favourites), null, memory), null, warnings::add);
  }

  private String explain(List<Note> notes, List<Call> calls) {
    Explainer explainer = explainer(1 << 20);
    explainer.file(record(RUN, 2, Outcome.COMPILED, notes, calls), null);
    return explainer.explain(List.of("p.A::run"), false);
  }

  private static boolean knows(Explainer explainer, String pattern) {
    return explainer.explain(List.of(pattern), false).contains("It is compiled.");
  }

  @Test
  void costsComeFirstAndRemarksFollowTheSource() {
    List<Note> notes =
        List.of(
            new Note(Kind.CHECK_LEFT, "lowering", INSIDE, "range check stays", 60),
            new Note(Kind.CHECK_LEFT, "lowering", INSIDE, "range check stays", 40),
            new Note(Kind.DETAIL, "alias", LOOP, "for engineers", -1),
            new Note(Kind.NOTE, "acme", null, "of the whole", -1),
            new Note(Kind.ALLOCATION_LEFT, "lowering", SITE, "allocates p.B", 0.0001),
            new Note(Kind.LOOP_TRANSFORMED, "loops", LOOP, "loop peeled", -1));
    List<Call> calls =
        List.of(
            new Call(SITE, GET, 12, Fate.INLINED, "inlined: hot", 100),
            new Call(LOOP, "p.C::cold()V", 9, Fate.CALLED, "not inlined: cold", 0.002),
            new Call(INSIDE, "p.I::each()V", 0, Fate.DISPATCHED, "not inlined: many", 100));
    assertEquals(
        """
        p.A::run()V
          It is compiled.

          Compilation 7 of generation 2: 40 bytes of bytecode to 90 of code in 3 ms

          Likely costs, the dearest first
            line                  per call
            A.java:11 > B.java:5       100  I::each: not inlined: many
            A.java:11 > B.java:5       100  range check stays

          Remarks
            line                  per call
            A.java:10                       loop peeled
            A.java:11                 rare  allocates B
            A.java:11 > B.java:5       100  range check stays
                                            of the whole

          Calls
            line       per call
            A.java:10     0.002  C::cold (9 bytes): not inlined: cold
            A.java:11       100  B::get (12 bytes): inlined: hot
            B.java:5        100    I::each: not inlined: many

        """,
        explain(notes, calls));
  }

  @Test
  void theScalarRestOfAVectorizedLoopIsNoCost() {
    String text =
        explain(
            List.of(
                new Note(Kind.LOOP_NOT_VECTORIZED, "v", LOOP, "loop not vectorized", 10),
                new Note(Kind.LOOP_VECTORIZED, "v", LOOP, "loop vectorized", 990),
                new Note(Kind.LOOP_NOT_TRANSFORMED, "l", LOOP, "loop not unrolled", -1)),
            List.of());
    assertTrue(text.contains("loop vectorized") && !text.contains("loop not"), text);
  }

  @Test
  void aPhaseThatClaimedACallHasTheLastWordOnIt() {
    String text =
        explain(
            List.of(new Note(Kind.SLOW_OPERATION, "v", SITE, GET + ": stays a call: why", -1)),
            List.of(new Call(SITE, GET, 12, Fate.INTRINSIC, "built by an intrinsic", 64)));
    assertTrue(text.contains("64  B::get: stays a call: why"), text);
    assertTrue(text.contains("64  B::get (12 bytes): stays a call: why"), text);
  }

  @Test
  void namesStayTextAndALineMayBeMissing() {
    Place bare = new Place("p.A::run\u001b[2J()V", null, -1, 4, null);
    List<Note> notes = List.of(new Note(Kind.NOTE, "acme", bare, "a \"b\"\nc", Double.NaN));
    assertTrue(explain(notes, List.of()).contains("A::run\\u001b[2J@4"));
    assertTrue(explain(notes, List.of()).contains("a \"b\"\\u000ac\n"));
    String line = RecordJson.line(record(RUN, 1, Outcome.COMPILED, notes, List.of()));
    assertEquals(1, line.lines().count());
    assertTrue(line.contains("\"a \\\"b\\\"\\u000ac\"") && !line.contains("NaN"), line);
  }

  @Test
  void aFullHistoryDropsTheJdksMethodsFirstAndThoseAskedForLast() {
    Explainer explainer = explainer(20_000, "p.Wanted::*");
    explainer.file(compiled("p.Wanted::run()V", 1), null);
    explainer.file(compiled("p.Early::run()V", 1), null);
    for (int i = 0; i < 1000; i++) {
      explainer.file(compiled("java.util.C" + i + "::run()V", 1), null);
      assertTrue(explainer.bytes() <= 20_000);
    }
    assertTrue(knows(explainer, "p.Early::*") && knows(explainer, "*C999::*"));
    assertFalse(knows(explainer, "*C0::*"));
    for (int i = 0; i < 1000; i++) {
      explainer.file(compiled("p.C" + i + "::run()V", 1), null);
    }
    assertTrue(knows(explainer, "p.Wanted::*") && explainer.bytes() <= 20_000);
    assertTrue(explainer.explain(List.of("p.Early::*"), false).contains("--explain-memory"));
  }

  @Test
  void requestsThatArePutOffCannotFillIt() {
    Explainer explainer = explainer(1 << 20);
    CompilationRecord putOff = record(RUN, 1, Outcome.POSTPONED, List.of(), List.of());
    explainer.file(putOff, null);
    long one = explainer.bytes();
    for (int i = 0; i < 1000; i++) {
      explainer.file(putOff, null);
    }
    assertEquals(History.MOST_POSTPONED * one, explainer.bytes());
  }

  @Test
  void aSwapKeepsOnlyTheGenerationThatItReplaces() {
    Explainer explainer = explainer(1 << 20);
    for (int generation = 1; generation <= 3; generation++) {
      explainer.swapped(0);
      explainer.swapped(generation);
      explainer.file(compiled("p.G" + generation + "::run()V", generation), null);
    }
    assertFalse(knows(explainer, "p.G1::*"));
    assertTrue(knows(explainer, "p.G2::*") && knows(explainer, "p.G3::*"));
  }

  @Test
  void aWidePatternIsCutShort() {
    Explainer explainer = explainer(1 << 20);
    for (int i = 0; i < Inquiry.MOST_METHODS + 3; i++) {
      explainer.file(compiled("p.C" + i + "::run()V", 1), null);
    }
    assertTrue(explainer.explain(List.of("*::*"), false).contains("\n3 more methods match."));
  }

  @Test
  void aFullDiskIsReportedOnceAndLosesNoRecord() {
    Explainer explainer =
        new Explainer(
            ExplainOptions.of(List.of(), Path.of("/dev/full"), null), null, warnings::add);
    explainer.file(compiled(RUN, 1), null);
    explainer.file(compiled(GET, 1), null);
    assertEquals(1, warnings.size());
    assertTrue(knows(explainer, "p.A::run") && knows(explainer, "p.B::get"));
  }

  @Test
  void unusableOptionsAreRefused() {
    for (String size : List.of("-1", "8m", "4097", "0")) {
      assertThrows(InputException.class, () -> ExplainOptions.of(List.of("A::b"), null, size));
    }
    assertThrows(InputException.class, () -> ExplainOptions.of(List.of("A.b"), null, null));
    assertThrows(InputException.class, () -> explainer(0).explain(List.of("A::b"), false));
  }
}
