package dev.tenon.itests.tooling;

import static dev.tenon.itests.tooling.Debugger.nameOf;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.jdi.Location;
import com.sun.jdi.StackFrame;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ExceptionEvent;
import com.sun.jdi.event.MethodEntryEvent;
import com.sun.jdi.event.StepEvent;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.ExceptionRequest;
import com.sun.jdi.request.MethodEntryRequest;
import com.sun.jdi.request.MethodExitRequest;
import com.sun.jdi.request.StepRequest;
import dev.tenon.itests.jit.Programs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A debugger at work on Tenon's code. The program proves that it ran that code at each step. */
class DebuggerTest {
  @BeforeAll
  static void compileTheProgram() {
    compileWithTheNamesOfLocals("Debugged");
    compileWithTheNamesOfLocals("Forced");
  }

  private static void compileWithTheNamesOfLocals(String name) {
    List<String> arguments = new ArrayList<>(Programs.ACCESS);
    arguments.addAll(List.of("-g", "-proc:none", "-cp", Programs.CLASSES.toString()));
    arguments.addAll(List.of("-d", Programs.WORK.resolve(name).toString()));
    arguments.add("src/test/programs/tooling/" + name + ".java");
    Programs.tool("javac", arguments.toArray(String[]::new));
  }

  private static List<String> program(String... arguments) {
    List<String> words = new ArrayList<>(List.of("-Xbootclasspath/a:Forced"));
    words.addAll(List.of("-cp", "Debugged:" + Programs.CLASSES, "tooling.Debugged"));
    words.addAll(List.of(arguments));
    return words;
  }

  @Test
  void asTheTopTier() throws Exception {
    try (Debugger debugger = new Debugger("debugged", List.of(), program())) {
      readsDeadLocals(debugger);
      setsALocal(debugger);
      popsAnInlinedFrame(debugger);
      readsLocalsFromBeforeALoop(debugger);
      breaksAndSteps(debugger);
      hearsOfExceptions(debugger);
      hearsOfEntriesAndExits(debugger);
      debugger.finish();
    }
  }

  /** HotSpot does not say what agents can do to a compilation that it has not asked for. */
  @Test
  void besideC2() throws Exception {
    List<String> only = List.of("--only", "tooling.*::hasLocals", "--only", "tooling.*::middle");
    try (Debugger debugger = new Debugger("debugged-only", only, program("only"))) {
      readsDeadLocals(debugger);
      debugger.finish();
    }
  }

  private static void pause(Debugger debugger) throws InterruptedException {
    assertEquals(List.of(), debugger.untilPause());
  }

  private static void readsDeadLocals(Debugger debugger) throws Exception {
    pause(debugger);
    assertEquals("{argument=23, half=11, result=12}", debugger.locals("middle"));
    assertEquals(
        "{factor=13, ratio=3.0, seed=12, text=\"positive\", wide=51539607552}",
        debugger.locals("hasLocals"));
  }

  private static void setsALocal(Debugger debugger) throws Exception {
    pause(debugger);
    StackFrame frame = debugger.frame("hasLocals");
    frame.setValue(frame.visibleVariableByName("factor"), debugger.vm().mirrorOf(1000));
  }

  /** The method is called again with its argument, which it had no more use for. */
  private static void popsAnInlinedFrame(Debugger debugger) throws Exception {
    pause(debugger);
    debugger.thread().popFrames(debugger.frame("middle"));
    assertEquals("hasLocals", nameOf(debugger.thread().frame(0).location()));
  }

  private static void readsLocalsFromBeforeALoop(Debugger debugger) throws Exception {
    pause(debugger);
    assertEquals(
        "{enough=object, ratio=0.25, round=N, text=\"before\", unused=1.5, wide=1099511627776}",
        debugger.locals("loops").replaceFirst("round=[1-9]\\d+", "round=N"));
  }

  private static void breaksAndSteps(Debugger debugger) throws Exception {
    pause(debugger);
    List<Location> lines = debugger.method("Forced", "forced").allLineLocations();
    Location place = lines.get(2); // Only a negative value gets there.
    EventRequest breakpoint = debugger.request(all -> all.createBreakpointRequest(place));
    assertEquals(place, debugger.next(BreakpointEvent.class).location());
    assertEquals(lines.get(3), step(debugger, StepRequest.STEP_OVER));
    assertEquals("{result=5, value=-5}", debugger.locals("forced"));

    // By now the caller has been compiled again, around the breakpoint.
    assertEquals(place, debugger.next(BreakpointEvent.class).location());
    assertEquals("{before=-21, value=-7}", debugger.locals("breaks"));
    assertEquals("breaks", nameOf(step(debugger, StepRequest.STEP_OUT)));
    assertEquals("{before=-21, value=-7}", debugger.locals("breaks"));
    breakpoint.disable();
  }

  private static Location step(Debugger debugger, int depth) throws InterruptedException {
    EventRequest step =
        debugger.request(
            all -> all.createStepRequest(debugger.thread(), StepRequest.STEP_LINE, depth));
    Location reached = debugger.next(StepEvent.class).location();
    debugger.vm().eventRequestManager().deleteEventRequest(step);
    return reached;
  }

  private static void hearsOfExceptions(Debugger debugger) throws Exception {
    pause(debugger);
    ExceptionRequest request =
        debugger.vm().eventRequestManager().createExceptionRequest(null, true, true);
    request.addThreadFilter(debugger.thread());
    request.addClassFilter("tooling.*");
    debugger.request(_ -> request);
    List<String> round =
        List.of(
            "fails to catchesThrow",
            "catchesCheck to catchesCheck",
            "throwsOut to catchesFromCall");
    assertEquals(
        Collections.nCopies(2, round).stream().flatMap(List::stream).toList(),
        debugger.untilPause().stream()
            .map(ExceptionEvent.class::cast)
            .map(event -> nameOf(event.location()) + " to " + nameOf(event.catchLocation()))
            .toList());
    request.disable();
  }

  private static void hearsOfEntriesAndExits(Debugger debugger) throws Exception {
    pause(debugger);
    MethodEntryRequest entries = debugger.vm().eventRequestManager().createMethodEntryRequest();
    MethodExitRequest exits = debugger.vm().eventRequestManager().createMethodExitRequest();
    entries.addThreadFilter(debugger.thread());
    entries.addClassFilter("tooling.Debugged$Inlined");
    exits.addThreadFilter(debugger.thread());
    exits.addClassFilter("tooling.Debugged$Inlined");
    debugger.request(_ -> entries);
    debugger.request(_ -> exits);
    assertEquals(
        List.of("into middle", "out of middle"),
        debugger.untilPause().stream()
            .map(
                event ->
                    (event instanceof MethodEntryEvent ? "into " : "out of ")
                        + nameOf(event.location()))
            .toList());
    entries.disable();
    exits.disable();
  }
}
