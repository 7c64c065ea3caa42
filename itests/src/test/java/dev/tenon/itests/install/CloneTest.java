package dev.tenon.itests.install;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.itests.kit.Terminal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fresh clone of what this checkout has committed. */
@Tag("long")
class CloneTest {
  @Test
  void itBuildsItselfAndThenDoesEverythingWhileReadOnly(@TempDir Path scratch) throws Exception {
    Files.createSymbolicLink(scratch.resolve("origin"), Path.of("..").toRealPath());
    try (Terminal terminal = new Terminal(scratch)) {
      terminal.succeed(
          """
          cd "$SCRATCH"
          ROOT="$PWD/my clone"
          git clone -q "file://$PWD/origin" "$ROOT"
          rm origin
          PATH=$ROOT:$PATH EXAMPLES=$ROOT/distribution/src/examples
          tenon --version
          tar -tzf "$ROOT"/distribution/target/tenon-*.tar.gz
          """);
      assertEquals("", terminal.succeed("git -C \"$ROOT\" status --porcelain"));
      terminal.succeed(
          """
          echo 'A later edit.' >>"$ROOT/docs/install.md"
          tenon --version
          tar -xzOf "$ROOT"/distribution/target/tenon-*.tar.gz --wildcards '*/docs/install.md' |
            grep 'A later edit.'
          """);
      new Tour(terminal, /* withMaven= */ true).take();
    }
  }
}
