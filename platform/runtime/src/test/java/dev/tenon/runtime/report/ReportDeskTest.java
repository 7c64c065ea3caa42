package dev.tenon.runtime.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tenon.explain.CompilationRecord;
import dev.tenon.ir.Function;
import dev.tenon.plugin.CodeUnit;
import dev.tenon.plugin.Reporter;
import dev.tenon.runtime.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportDeskTest {
  private final List<String> events = new ArrayList<>();
  private final ReportDesk desk =
      new ReportDesk(
          ReportOptions.of(Path.of("unused"), List.of("A::*"), List.of()), "", "", events::add);

  /** It fails after any phase. */
  private final class Faulty implements Reporter, Reporter.Trace {
    @Override
    public Report open(Request request) {
      events.add("opened");
      return () -> this;
    }

    @Override
    public void begun(Function function) {}

    @Override
    public void afterPhase(String step, Function function) {
      throw new OutOfMemoryError("full");
    }

    @Override
    public void afterPass(String step, CodeUnit unit) {}

    @Override
    public void ended(CompilationRecord outcome) {
      events.add("ended");
    }
  }

  @Test
  void aFaultCostsOneMethodAndIsToldOnce() {
    desk.open(List.of(new Faulty()));
    for (String method : List.of("A::f()V", "A::g()V")) {
      Reporter.Trace trace = desk.trace(method);
      trace.afterPhase("parser", null);
      trace.ended(null);
    }
    desk.trace("A::h()V").ended(null);
    assertEquals(
        List.of(
            "opened",
            "--report: it lacks A::f()V, and may lack more: java.lang.OutOfMemoryError: full",
            "ended"),
        events);
  }

  @Test
  void onlyAnotherReporterOpensAnotherReport() {
    Reporter first = new Faulty();
    desk.open(List.of(first));
    desk.swapped(List.of(first));
    assertEquals(List.of("opened"), events);
    desk.swapped(List.of());
    assertNull(desk.trace("A::f()V"));
    desk.swapped(List.of(new Faulty()));
    assertNotNull(desk.trace("A::f()V"));
    assertNull(desk.trace("B::f()V"));
    assertEquals(3, events.size(), events::toString);
  }

  @Test
  void aLaunchNeedsAReporterAndItsSources() {
    assertThrows(InputException.class, () -> desk.open(List.of()));
    assertThrows(
        InputException.class,
        () -> ReportOptions.of(Path.of("unused"), List.of(), List.of(Path.of("no such sources"))));
  }
}
