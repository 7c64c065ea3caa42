package dev.tenon.runtime.aot;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.plugin.AheadOfTimeHost;
import dev.tenon.plugin.AheadOfTimeHost.Root;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Program;
import dev.tenon.plugin.Stress;
import dev.tenon.plugin.Survey;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.jit.Journal;
import dev.tenon.runtime.pipeline.Generation;
import dev.tenon.runtime.pipeline.Observer;
import dev.tenon.runtime.pipeline.Pipeline;
import dev.tenon.runtime.pipeline.Runner;
import dev.tenon.runtime.pipeline.StepFailure;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes the functions of a program through their pipelines. It goes on after a refusal, so that one
 * run tells of them all. Nothing stands in for a step that fails.
 *
 * @param verifying whether each step's work is checked
 * @param observer follows every function
 */
public record Build(
    Generation generation, boolean verifying, Stress stress, Observer observer, Journals journals) {
  /** Gives the record of one compilation, by its method's full name. */
  public interface Journals {
    Journal of(String method);
  }

  /** What a build gives besides the header. */
  public enum Product {
    /** The functions as the target would get them. */
    IR,
    ASM,
    OBJ
  }

  /** What to write; or, if there are refusals, nothing. */
  public record Outcome(List<String> refusals, byte[] product, String header) {}

  public Outcome run(
      AheadOfTimeHost host, Survey.ClassFiles files, List<Root> roots, Product product) {
    Pipeline main = generation.pipeline();
    Set<String> refusals = new LinkedHashSet<>();
    Map<String, Function> functions = new LinkedHashMap<>();
    try {
      Program program =
          host.open(files, roots, main.targetForSteps(), main.machine(), main.linkage());
      for (Function function = program.next(); function != null; function = program.next()) {
        try {
          compile(function, product);
          if (product == Product.IR) {
            functions.put(function.name(), function);
          }
        } catch (Declined refusal) {
          refusals.add(String.valueOf(refusal.getMessage()));
        }
      }
      if (refusals.isEmpty()) {
        byte[] bytes =
            switch (product) {
              case IR -> utf8(IrPrinter.print(List.copyOf(functions.values())));
              case ASM -> utf8(program.assembly());
              case OBJ -> program.object();
            };
        return new Outcome(List.of(), bytes, program.header());
      }
    } catch (Declined refusal) {
      refusals.add(String.valueOf(refusal.getMessage()));
    }
    return new Outcome(List.copyOf(refusals), new byte[0], "");
  }

  private void compile(Function function, Product product) {
    String method = function.compilation().method().fullName();
    Pipeline pipeline = pipelineFor(method).under(stress, method);
    Journal journal = journals.of(method);
    Observer both = new Observers(List.of(observer, journal));
    Runner runner = new Runner(pipeline, verifying, both);
    try {
      both.begun(function);
      runner.runPhases(function);
      if (product != Product.IR) {
        MachineCode code = runner.runTarget(function);
        journal.emitted(code);
        function.compilation().install(code);
        journal.installed(function.compilation(), code);
      }
    } catch (Declined refusal) {
      journal.declined(refusal);
      throw refusal;
    } catch (StepFailure failure) {
      journal.failed(failure.in(pipeline), "ending the command");
      throw new IllegalStateException(
          method + ": " + failure.in(pipeline).getMessage(), failure.fault());
    }
  }

  private Pipeline pipelineFor(String method) {
    Pipeline pipeline;
    try {
      pipeline = generation.pipelineFor(method);
    } catch (Declined leftOut) {
      throw Declined.explained(leftOut.reason(), method + ": it is " + leftOut.reason());
    }
    if (!pipeline.linkage().equals(generation.pipeline().linkage())) {
      throw new InputException(method, "a rule gives it a target for another machine");
    }
    return pipeline;
  }

  private static byte[] utf8(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }
}
