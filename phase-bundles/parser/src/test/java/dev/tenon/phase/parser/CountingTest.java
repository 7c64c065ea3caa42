package dev.tenon.phase.parser;

import static dev.tenon.phase.parser.TestCompilation.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.Phase;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which counters the options give. What they count is tested on a real JVM. */
class CountingTest {
  private record SomeHost(String name, Set<String> requires, boolean hasCounters) implements Host {}

  private final TestCompilation host = new TestCompilation();

  private Function parse(String name) {
    return host.parse(host.of(Samples.class).method(name));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "none | testThenCast | ''",
        "entries | testThenCast | ENTRIES",
        "branches | sign | BRANCHES ifge",
        "nulls | cast | NULLS checkcast Box",
        "types | objectMethods | TYPES invokeinterface java.util.List::size",
        "calls, entries | deadLocal | ENTRIES;CALLS invokestatic Samples::work",
        "all | cast | ENTRIES;NULLS checkcast Box;TYPES checkcast Box"
      })
  void eachKindIsCountedOnlyIfAskedFor(String option, String method, String expected) {
    TestCounters counters = new TestCounters(host, option, 0);
    parse(method);
    String asked = String.join(";", counters.asked);
    assertEquals(expected, asked.replaceAll("dev.tenon.phase.parser.(Samples\\$)?", ""));
  }

  @Test
  void theThresholdIsTestedAtTheEntryAndInEveryLoop() {
    var _ = new TestCounters(host, "entries", 100);
    Function function = TestCompilation.inlined(parse("callsLoop"), 2);
    assertEquals(
        List.of("callsLoop", "callsInLoop"),
        all(function, Op.GUARD).stream()
            .filter(guard -> guard.attribute(Trap.class).reason() == Trap.Reason.THRESHOLD)
            .map(guard -> guard.requiredState().position().method().name())
            .toList());
  }

  @Test
  void pastTheThresholdTheCodeIsThatWithoutCounters() {
    String plain = IrPrinter.print(TestCompilation.inlined(parse("lockedLoop"), 2));
    TestCounters counters = new TestCounters(host, "all", 100);
    counters.work = 99;
    assertNotEquals(plain, IrPrinter.print(TestCompilation.inlined(parse("lockedLoop"), 2)));
    counters.work = 100;
    assertEquals(plain, IrPrinter.print(TestCompilation.inlined(parse("lockedLoop"), 2)));
  }

  /** The interpreter would register the receiver's finalizer. */
  @Test
  void objectsConstructorKeepsItsReceiverAtTheThreshold() {
    var _ = new TestCounters(host, "entries", 100);
    Function function = host.parse(host.of(Object.class).method("<init>"));
    Instruction guard = all(function, Op.GUARD).getFirst();
    assertEquals(function.entry().parameter(0), guard.requiredState().slot(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "work | 0 | true | count must be none, all, or some of"
            + " entries,branches,switches,nulls,types,calls",
        "calls, | 0 | true | count must be none, all, or some of"
            + " entries,branches,switches,nulls,types,calls",
        "none | 5 | true | recompile-after needs something to count; set 'count' too",
        "calls | 0 | false | count needs counters, which the host 'some' lacks"
      })
  void unusableOptionsAreRefused(String count, String threshold, boolean has, String expected) {
    Map<String, String> options = Map.of("count", count, "recompile-after", threshold);
    Context context = new TestContext(new TestTarget(), List.of(), options);
    Phase.Objection objection =
        new Parser().objection(context::option, new SomeHost("some", Set.of(), has));
    assertNotNull(objection);
    assertEquals(expected, objection.option().name() + " " + objection.problem());
  }
}
