package dev.tenon.phase.reshaping;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Function;
import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.plugin.Description;
import dev.tenon.testkit.FileTest;
import dev.tenon.testkit.FileTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ReshapingTest {
  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new Reshaping());
  }

  @Test
  void theExamplesInTheManualHold() throws IOException {
    List<String> examples =
        Pattern.compile("(?s)```tir\n(.*?)```")
            .matcher(Files.readString(Path.of("../../docs/ir.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    assertEquals(2, examples.size());
    Function function = IrParser.parse(examples.getFirst()).getFirst();
    Verifier.verify(function, Set.of(Description.JAVA_LEVEL));
    assertEquals(examples.getFirst(), IrPrinter.print(function));
    FileTest.run(examples.getLast(), new Reshaping());
  }
}
