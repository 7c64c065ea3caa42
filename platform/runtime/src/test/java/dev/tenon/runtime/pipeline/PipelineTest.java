package dev.tenon.runtime.pipeline;

import static dev.tenon.runtime.pipeline.Toy.ids;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.text.IrParser;
import dev.tenon.plugin.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineTest {
  private Toy toy;

  @BeforeEach
  void shipManifests(@TempDir Path directory) {
    toy = new Toy(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 | [inline, fold]                             | read inline fold lower
          1 | [inline, fold]                             | read inline fold inline fold lower
          9 | [inline, fold]                             | read inline fold inline fold inline fold lower
          3 | [inline, repeat: {max: 2, phases: [fold]}] | read inline fold fold inline fold fold inline fold lower
          """)
  void repeatStopsAtItsMaximumOrOnceNothingChanges(int changes, String body, String expected) {
    Pipeline pipeline =
        toy.extend("phases: [read, repeat: {max: 3, phases: " + body + "}, lower]").pipeline();
    Function function = function();
    Instruction sum = function.entry().first();
    List<Step<?>> ran = new ArrayList<>();
    pipeline.forEachPhase(
        function,
        step -> {
          ran.add(step);
          long folds = ran.stream().filter(each -> each.id().equals("fold")).count();
          if (step.id().equals("fold") && folds <= changes) {
            sum.setOperand(1, function.constant(Kind.I32, 100 + folds));
          }
        });
    assertEquals(expected, ids(ran));
  }

  @Test
  void everyKindOfEditIsAChangeAndUnusedWorkIsNot() {
    List<Consumer<Function>> edits =
        List.of(
            function -> function.entry().first().setType(Type.INDEX),
            function -> function.entry().first().replaceWith(function.entry().parameter(0)),
            function -> function.entry().addParameter(Type.I32),
            function -> function.entry().terminator().setOperand(0, function.entry().parameter(0)));
    for (Consumer<Function> edit : edits) {
      Function function = function();
      long before = Fingerprint.of(function);
      function.newBlock();
      function.constant(Kind.I32, 77);
      assertEquals(before, Fingerprint.of(function));
      edit.accept(function);
      assertNotEquals(before, Fingerprint.of(function));
    }
  }

  @Test
  void aStepCanBeLeftOutOnlyIfNothingNeedsIt() {
    Pipeline pipeline = toy.extend("insert: [{phase: peephole, after: select}]").pipeline();
    assertEquals("read inline lower late", ids(pipeline.without("fold").orElseThrow().phases()));
    assertEquals(
        "select allocate encode", ids(pipeline.without("peephole").orElseThrow().passes()));
    assertSame(pipeline, pipeline.without("needy").orElseThrow());
    for (String needed : List.of("read", "lower", "allocate", "encode")) {
      assertEquals(Optional.empty(), pipeline.without(needed), needed);
    }
  }

  @Test
  void phasesSeeTheTargetOfTheChosenProcessor() {
    Machine capable = new Machine("toy", Set.of("abs"));
    Pipeline old =
        Generation.fragment(
            toy.read("version: 1~phases: []~target: {cpu: old}"), Toy.CATALOG, capable);
    assertEquals(Set.of(), old.machine().features());
    assertFalse(old.targetForSteps().supports(Op.ABS, Kind.I32, capable));
    assertSame(Toy.CATALOG.targets().get("toy"), old.target().plugin());
    assertSame(
        capable,
        Generation.fragment(toy.read("version: 1~phases: []"), Toy.CATALOG, capable).machine());
  }

  @Test
  void phasesSeeTheTargetAsItsOptionsHaveMadeIt() {
    String manifest = "version: 1~phases: []~target: {options: {eager: true}}";
    Pipeline eager =
        Generation.fragment(toy.read(manifest), Toy.CATALOG, new Machine("toy", Set.of()));
    assertEquals("eager-toy", eager.targetForSteps().description().name());
  }

  private static Function function() {
    return IrParser.parse("func @f(%x: i32) -> i32 {\n  %r: i32 = add %x, 2\n  return %r\n}")
        .getFirst();
  }
}
