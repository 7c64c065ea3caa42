package dev.tenon.runtime.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.TrapSite;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CallRemark.Fate;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.Place;
import dev.tenon.explain.Remark;
import dev.tenon.explain.Remark.Kind;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.model.JavaMethod;
import dev.tenon.runtime.pipeline.Recorder.Exit;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TranscriptTest {
  private static final JavaMethod RUN = method("p.A::run()V", "A.java");
  private static final JavaMethod GET = method("é.名::𝒳()V", null);
  private static final JavaMethod GLUE = method("p.A::tenon$0()V", "A.java");

  private final Transcript.Writer writer = new Transcript.Writer();

  /** Its line is one less than the index, and asking for that of a negative index throws. */
  private static JavaMethod method(String name, @Nullable String file) {
    return (JavaMethod)
        Proxy.newProxyInstance(
            JavaMethod.class.getClassLoader(),
            new Class<?>[] {JavaMethod.class},
            (_, asked, arguments) ->
                switch (asked.getName()) {
                  case "fullName" -> name;
                  case "sourceFile" -> file;
                  case "codeSize" -> name.length();
                  case "isGlue" -> name.contains("tenon$");
                  case "lineNumber" -> Objects.checkIndex((int) arguments[0], 1 << 16) - 1;
                  default -> throw new UnsupportedOperationException(asked.getName());
                });
  }

  private static Place place(JavaMethod in, int bci, @Nullable Place caller) {
    return new Place(in.fullName(), in.sourceFile(), bci - 1, bci, caller);
  }

  @Test
  void losesNothing() {
    Position site = new Position(RUN, 0, null);
    Position inside = new Position(GET, 65_000, site);
    String message = "x".repeat(20_000);
    writer.time("parser", 1L << 50);
    writer.call(new CallRemark(site, GET, Fate.INLINED, "hot", 1024));
    writer.note("v", new Remark(Kind.VECTOR_BOX, inside, message, 0.25));
    writer.note("w", new Remark(Kind.NOTE, null, ""));
    writer.time("parser", 1);
    writer.exit(new TrapSite(1L << 40, new Trap(Trap.Reason.SPECIES, inside), inside));
    writer.exit(new TrapSite((1L << 40) + 9, new Trap(Trap.Reason.NULL_CHECK, null), site));

    Transcript transcript = writer.finish();

    Place outer = place(RUN, 0, null);
    Place inner = place(GET, 65_000, outer);
    assertEquals(
        List.of(new Call(outer, GET.fullName(), GET.codeSize(), Fate.INLINED, "hot", 1024)),
        transcript.calls());
    assertEquals(
        List.of(
            new Note(Kind.VECTOR_BOX, "v", inner, message, 0.25),
            new Note(Kind.NOTE, "w", null, "", Remark.UNKNOWN)),
        transcript.notes());
    assertEquals(
        List.of(
            new Exit(1L << 40, Trap.Reason.SPECIES, true, inner),
            new Exit((1L << 40) + 9, Trap.Reason.NULL_CHECK, false, outer)),
        Transcript.behind(transcript.calls()).exits());
    assertEquals(Map.of("parser", (1L << 50) + 1), transcript.times());
    assertTrue(transcript.spans((1L << 40) + 4) && transcript.weight() > message.length());
    assertFalse(transcript.spans(7) || transcript.spans((1L << 40) + 10));
  }

  @Test
  void tellsApartMoreInlinedCallsThanItRemembers() {
    List<Position> sites = new ArrayList<>();
    for (int bci = 0; bci < 300; bci++) {
      sites.add(new Position(RUN, bci, null));
    }
    List<Place> expected = new ArrayList<>();
    for (int i = 0; i < 2000; i++) {
      Position site = sites.get(i * i / 7 % sites.size());
      writer.note("v", new Remark(Kind.NOTE, new Position(GET, i, site), ""));
      expected.add(place(GET, i, place(RUN, site.bci(), null)));
    }
    assertEquals(expected, writer.finish().notes().stream().map(Note::place).toList());
  }

  @Test
  void showsNoInlinedGlue() {
    Position site = new Position(RUN, 7, null);
    Position inGlue = new Position(GLUE, 3, site);
    writer.call(new CallRemark(site, GLUE, Fate.INLINED, "forced", 1));
    writer.call(new CallRemark(inGlue, GET, Fate.INLINED, "hot", 1));
    writer.note("v", new Remark(Kind.NOTE, new Position(GET, 2, inGlue), ""));

    Transcript transcript = writer.finish();

    Place outer = place(RUN, 7, null);
    assertEquals(
        List.of(new Call(outer, GET.fullName(), GET.codeSize(), Fate.INLINED, "hot", 1)),
        transcript.calls());
    assertEquals(place(GET, 2, outer), transcript.notes().getFirst().place());
  }

  @Test
  void dropsAnEntryThatWasCutShort() {
    Position site = new Position(RUN, 7, null);
    Remark broken = new Remark(Kind.NOTE, new Position(GET, -1, site), "lost");
    assertThrows(IndexOutOfBoundsException.class, () -> writer.note("v", broken));
    writer.note("v", new Remark(Kind.NOTE, new Position(GET, 2, site), "kept"));
    assertThrows(IndexOutOfBoundsException.class, () -> writer.note("v", broken));

    Place inner = place(GET, 2, place(RUN, 7, null));
    assertEquals(List.of(new Note(Kind.NOTE, "v", inner, "kept", -1)), writer.finish().notes());
  }
}
