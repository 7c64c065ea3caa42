package dev.tenon.itests.tooling;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.live.TestBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A class that an agent changes takes effect in code that has inlined it. */
class RedefinitionTest {
  private static final String AGENT = "-javaagent:redefining.jar";

  /** A phase that tells the application of each compilation that it sees. */
  private static final String TELL =
      """
      public class Tell implements Phase {
        static final Option<String> STAGE = Option.text("stage", "", "What to tell.");
        public Description description() {
          return Description.of("tell", "For a test.")
              .requiring(Description.PARSED).withOptions(STAGE);
        }
        @SuppressWarnings("unchecked")
        public void run(Function function, Context context) {
          if (System.getProperties().get("tooling.compiling") instanceof
              java.util.function.Consumer listener) {
            listener.accept(context.option(STAGE) + " " + function.compilation().method().name());
          }
        }
      }
      """;

  private static final String PIPELINE =
      """
      version: 1
      extends: default
      bundles: [{path: tell.jar}]
      insert:
        - {phase: tell, id: parsed, after: parser, options: {stage: parsed}}
        - {phase: tell, id: inlined, after: inliner, options: {stage: inlined}}
      """;

  @BeforeAll
  static void packTheAgent() throws IOException {
    new TestBundle("agent")
        .header("Premain-Class", "tooling.Redefining")
        .header("Can-Redefine-Classes", "true")
        .header("Can-Retransform-Classes", "true")
        .build(WORK.resolve("redefining.jar"));
  }

  @Test
  void atRestUnderLoopsAndDuringACompilation() throws Exception {
    new TestBundle("vendor.tell").component("Tell", "Phase", TELL).build(WORK.resolve("tell.jar"));
    Files.writeString(WORK.resolve("tell.yaml"), PIPELINE);
    List<String> options = List.of("--pipeline", "tell.yaml", "--phase-budget", "300");
    Tooled.passes("redefining", options, AGENT, "tooling.Redefining");
    String statistics = Programs.statistics("redefining");
    assertTrue(statistics.contains("outdated while compiling"), statistics);
  }

  @Test
  @Tag("long")
  void atAnyMomentOfACompilation() throws Exception {
    Tooled.passes("racing", List.of(), AGENT, "tooling.Redefining", "150");
  }
}
