package dev.tenon.runtime.aot;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.AheadOfTimeHost.Root;
import dev.tenon.platform.Program;
import dev.tenon.platform.Survey;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Stress;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.jit.Journal;
import dev.tenon.runtime.pipeline.Generation;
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
 */
public record Build(Generation generation, boolean verifying, Stress stress, Audience audience) {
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
    Map<String, Function> functions = new LinkedHashMap<>();
    Set<String> refusals = new LinkedHashSet<>();
    try {
      Program program = open(host, files, roots);
      compileAll(program, product, functions, refusals);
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

  /**
   * Gives the program itself, with all its code installed.
   *
   * @throws Declined with all refusals in its message
   */
  public Program program(AheadOfTimeHost host, Survey.ClassFiles files, List<Root> roots) {
    Set<String> refusals = new LinkedHashSet<>();
    Program program = open(host, files, roots);
    compileAll(program, Product.OBJ, new LinkedHashMap<>(), refusals);
    if (!refusals.isEmpty()) {
      throw Declined.explained("refused", String.join("\n", refusals));
    }
    return program;
  }

  private Program open(AheadOfTimeHost host, Survey.ClassFiles files, List<Root> roots) {
    Pipeline main = generation.pipeline();
    return host.open(files, roots, main.targetForSteps(), main.machine(), main.linkage());
  }

  private void compileAll(
      Program program, Product product, Map<String, Function> functions, Set<String> refusals) {
    try {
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
    } catch (Declined refusal) {
      refusals.add(String.valueOf(refusal.getMessage()));
    }
  }

  private void compile(Function function, Product product) {
    String method = function.compilation().method().fullName();
    Pipeline pipeline = pipelineFor(method).under(stress, method);
    Journal journal = audience.journal(method);
    Runner runner = new Runner(pipeline, verifying, journal.observer());
    try {
      journal.observer().begun(function);
      runner.runPhases(function);
      if (product == Product.IR) {
        journal.optimized();
      } else {
        MachineCode code = runner.runTarget(function);
        journal.emitted(code);
        function.compilation().install(code);
        journal.installed(function.compilation(), code);
      }
    } catch (Declined refusal) {
      journal.declined(refusal);
      throw refusal;
    } catch (StepFailure failure) {
      StepFailure blamed = failure.in(pipeline);
      String account = String.valueOf(blamed.getMessage());
      journal.failed(blamed, "ending the command");
      journal.abandoned(account);
      throw new IllegalStateException(method + ": " + account, failure.fault());
    } finally {
      audience.file(journal);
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
