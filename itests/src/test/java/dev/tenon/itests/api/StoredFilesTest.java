package dev.tenon.itests.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tenon.interpreter.Datum;
import dev.tenon.interpreter.Interpreter;
import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.live.RunningJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as users of each release have stored them. They are never edited, and must still open. */
class StoredFilesTest {
  private static final Path STORED = Path.of("src/test/stored").toAbsolutePath();

  /** The first names {@code listed.yaml} in a rule. */
  @ParameterizedTest
  @ValueSource(strings = {"1.0.0/edited.yaml", "1.0.0/ahead-of-time.yaml"})
  void aManifestIsAccepted(String name) throws Exception {
    Result result = RunningJvm.tenon("pipeline", "check", STORED.resolve(name));
    assertEquals(0, result.status(), result.toString());
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.0.0/java.tir", "1.0.0/low.tir", "1.0.0/virtual.tir"})
  void aTextIsValidIr(String name) throws IOException {
    List<Function> functions = read(name);
    assertFalse(functions.isEmpty());
    functions.forEach(function -> Verifier.verify(function, Set.of()));
  }

  @Test
  void aTextMeansWhatItDid() throws IOException {
    Function squares = read("1.0.0/squares.tir").getFirst();
    assertEquals(Datum.of(6 * (1 + 4 + 9 + 16)), Interpreter.run(squares, 5).value());
  }

  private static List<Function> read(String name) throws IOException {
    return IrParser.parse(Files.readString(STORED.resolve(name)));
  }
}
