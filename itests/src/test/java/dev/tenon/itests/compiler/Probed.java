package dev.tenon.itests.compiler;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import dev.tenon.itests.live.TestBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The program {@code Probes} on Tenon, with a phase called {@code mark} that changes its constant
 * to the value of an option. A method that gives a mark runs code from the pipeline that has it.
 */
final class Probed implements AutoCloseable {
  /** What the methods give in code that is not marked. */
  static final String PLAIN = "13572468";

  private static final String MARK =
      """
      public class Mark implements Phase {
        static final Option<String> WITH = Option.text("with", "0", "In hexadecimal.");
        public Description description() {
          return Description.of("mark", "Changes one constant.")
              .requiring(Description.PARSED).withOptions(WITH);
        }
        public void run(Function function, Context context) {
          Value plain = function.constant(Kind.I32, 0x13572468);
          Value mark = function.constant(Kind.I32, Long.parseLong(context.option(WITH), 16));
          for (Block block : function.blocks()) {
            for (Instruction at = block.first(); at != null; at = at.next()) {
              for (int i = 0; i < at.operandCount(); i++) {
                if (at.operand(i) == plain) {
                  at.setOperand(i, mark);
                }
              }
            }
          }
        }
      }
      """;

  private final Path directory;
  private final String name;
  private final List<String> options = new ArrayList<>();
  private RunningJvm jvm;
  private int files;

  Probed(String name, Path directory) throws IOException {
    this.name = name;
    this.directory = directory;
    with("--log", Programs.WORK.resolve(name + ".log"));
    with(new TestBundle("vendor.mark").component("Mark", "Phase", MARK));
  }

  Probed with(String option, Object value) {
    options.addAll(List.of(option, value.toString()));
    return this;
  }

  Probed with(TestBundle bundle) throws IOException {
    return with("--bundle", jar(bundle));
  }

  Path jar(TestBundle bundle) throws IOException {
    return bundle.build(directory.resolve(++files + ".jar"));
  }

  /** The default pipeline with a mark, and with more insertions. */
  Path manifest(String mark, String... insertions) throws IOException {
    String text =
        """
        version: 1
        extends: default
        options: {mark: {with: "%s"}}
        insert:
          - {phase: mark, before: lowering}
        """
            .formatted(mark);
    for (String insertion : insertions) {
      text += "  - {" + insertion + "}\n";
    }
    return file(text);
  }

  Path file(String text) throws IOException {
    return Files.writeString(directory.resolve(++files + ".yaml"), text);
  }

  /** Starts it with no probe inlined into the loop, so that each has code of its own. */
  RunningJvm startApart(String... tenonOptions) throws IOException {
    options.addAll(List.of(tenonOptions));
    return start(
        "-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,applications.Probes*::*");
  }

  RunningJvm start(String... javaOptions) throws IOException {
    List<String> arguments = new ArrayList<>(List.of(javaOptions));
    arguments.add("applications.Probes");
    jvm = new RunningJvm(name, options, arguments.toArray(String[]::new));
    return jvm;
  }

  /** Waits until the program gives this answer. */
  void await(String question, String answer) throws Exception {
    RunningJvm.await(question + " is " + answer, () -> jvm.ask(question).equals(answer));
  }

  String log() throws IOException {
    return Files.readString(Programs.WORK.resolve(name + ".log"));
  }

  /** Ends the program, which must not have been disturbed. */
  void finish() throws Exception {
    Result result = jvm.finish();
    assertEquals(new Result(0, result.output(), ""), result);
  }

  @Override
  public void close() {
    if (jvm != null) {
      jvm.close();
    }
  }
}
