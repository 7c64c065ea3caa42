package dev.tenon.itests.install;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.kit.Terminal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Uses each main feature of a read-only installation, from a directory outside it. The terminal's
 * {@code ROOT} is the installation, {@code EXAMPLES} its examples, and {@code tenon} is on the
 * path.
 *
 * @param withMaven whether the new phase is also built, which is slow
 */
record Tour(Terminal terminal, boolean withMaven) {
  private static final Map<String, Integer> ELF_MACHINES =
      Map.of("x86-64", 62, "aarch64", 183, "gcn", 224);
  private static final int ELF_MACHINE_OFFSET = 18;

  /** Modes do not stop root, so this tells whether anything was written. */
  private static final String SNAPSHOT = "find \"$ROOT\" -printf '%p %m %s %C@\\n' | sort";

  void take() throws Exception {
    terminal.succeed("chmod -R a-w \"$ROOT\"; mkdir \"$SCRATCH/my work\"; cd \"$SCRATCH/my work\"");
    try {
      String before = terminal.succeed(SNAPSHOT);
      terminal.succeed(
          """
          "$TENON_JDK/bin/javac" -J-XX:TieredStopAtLevel=1 -g -d classes \\
            "$EXAMPLES/Multiples.java" "$EXAMPLES/hip/Kernels.java"
          """);
      runSwapAndReport();
      compileForEachTarget();
      writeAPhase();
      assertEquals(before, terminal.succeed(SNAPSHOT));
    } finally {
      terminal.type("chmod -R u+w \"$ROOT\"");
    }
  }

  /** The program checks its own answers, and ends only if one is wrong. */
  private void runSwapAndReport() throws Exception {
    String output =
        terminal.succeed(
            """
            tenon --strict --log app.log --log-filter 'Multiples::*' \\
              --report report --report-filter 'Multiples::*' java -cp classes Multiples &
            pid=$!
            until grep -qs 'compiled Multiples' app.log; do kill -0 $pid; sleep 0.2; done
            tenon ctl $pid apply minimal
            until grep -qs '"generation": 2' report/*/remarks.jsonl; do
              kill -0 $pid; sleep 0.2
            done
            kill $pid; wait $pid || echo "status $?"
            """);
    assertTrue(output.contains("generation 2 is live"), output);
    assertTrue(output.endsWith("status 143\n"), output);
    terminal.succeed("test -s report/index.html; grep -r Multiples report/*/list");
  }

  private void compileForEachTarget() throws Exception {
    Path directory = terminal.directory();
    for (Map.Entry<String, Integer> target : ELF_MACHINES.entrySet()) {
      String name = target.getKey();
      terminal.succeed(
          "tenon compile --target %1$s -cp classes -o %1$s.o 'Kernels::*'".formatted(name));
      ByteBuffer object = ByteBuffer.wrap(Files.readAllBytes(directory.resolve(name + ".o")));
      int machine = object.order(ByteOrder.LITTLE_ENDIAN).getShort(ELF_MACHINE_OFFSET);
      assertEquals(target.getValue().intValue(), machine, name);
      assertTrue(Files.readString(directory.resolve(name + ".h")).contains("Kernels_saxpy"), name);
    }
  }

  private void writeAPhase() throws Exception {
    terminal.succeed("tenon new phase mine; cd mine; grep -F \"$ROOT\" pom.xml");
    if (withMaven) {
      terminal.succeed("mvn -q package; tenon pipeline check pipeline.yaml");
    }
  }
}
