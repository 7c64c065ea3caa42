package dev.tenon.cli.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MetricTest {
  private static final Metric TOOK = Metric.of("took (\\S+)$", false);

  @TempDir Path directory;

  @Test
  void theLastMatchCountsWhateverElseWasPrinted() throws Exception {
    assertEquals(
        12.5, read("took 99\r\n\u00ff\r\ntook 1.25e1\r\nPicked up JAVA_TOOL_OPTIONS: took 7\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-3", "1,5", "NaN", "1e999", "3d"})
  void whatIsNoPositiveNumberIsNamed(String text) {
    assertEquals(
        "--metric found '" + text + "', which is not a number above 0",
        assertThrows(Metric.Unreadable.class, () -> read("took " + text)).getMessage());
  }

  @Test
  void outputWithoutAMatchIsRefused() {
    assertThrows(Metric.Unreadable.class, () -> read("done"));
  }

  @ParameterizedTest
  @CsvSource({"2, 2.000", "0.00123456, 0.001235", "9.99999, 10.00", "1234567, 1235000"})
  void valuesAreShownToFourDigits(double value, String text) {
    assertEquals(text, TOOK.show(value));
  }

  private double read(String output) throws Exception {
    return TOOK.read(
        1, Files.writeString(directory.resolve("output"), output, StandardCharsets.ISO_8859_1));
  }
}
