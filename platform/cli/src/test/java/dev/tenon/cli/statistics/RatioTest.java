package dev.tenon.cli.statistics;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RatioTest {
  private static final Sample FAST = sample(9.1, 9.4, 8.8, 9.6, 9.0);
  private static final Sample SLOW = sample(10.0, 10.2, 9.9, 10.4, 10.1);

  @ParameterizedTest
  @CsvSource({
    "0.95, 1, 12.706",
    "0.95, 2, 4.303",
    "0.95, 3, 3.182",
    "0.95, 4, 2.776",
    "0.95, 9, 2.262",
    "0.95, 30, 2.042",
    "0.95, 1000, 1.962",
    "0.99, 1, 63.657",
    "0.99, 5, 4.032",
    "0.999, 10, 4.587"
  })
  void criticalValuesAreThoseOfTheTables(double confidence, int freedom, double expected) {
    assertEquals(expected, Student.criticalValue(confidence, freedom), 0.0005);
  }

  @Test
  void aSampleIsSummedUpGeometrically() {
    Sample sample = sample(2, 8, 4);
    assertEquals(4, sample.geometricMean(), 1e-12);
    assertEquals(1, sample.spread(), 1e-12);
    assertEquals(2, sample.least());
    assertEquals(8, sample.greatest());
  }

  @Test
  void anIntervalIsStudentsOnTheLogarithms() {
    Ratio ratio = Ratio.paired(FAST, SLOW, 1);
    assertEquals(0.9068075, ratio.estimate(), 1e-6);
    assertEquals(0.8867854, ratio.low(), 1e-6);
    assertEquals(0.9272817, ratio.high(), 1e-6);
    assertFalse(ratio.isNoise());
  }

  @Test
  void theInverseTellsTheSameStory() {
    assertEquals(1 / Ratio.paired(FAST, SLOW, 1).low(), Ratio.paired(SLOW, FAST, 1).high(), 1e-12);
  }

  @Test
  void loadOnAWholeRoundCancelsOut() {
    Ratio ratio = Ratio.paired(sample(0.9, 4.5, 1.8), sample(1, 5, 2), 1);
    assertEquals(0.9, ratio.low(), 1e-9);
    assertEquals(0.9, ratio.high(), 1e-9);
  }

  @Test
  void equalValuesAndOneWildRunShowNoDifference() {
    assertTrue(Ratio.paired(SLOW, SLOW, 1).isNoise());
    assertTrue(Ratio.paired(sample(10.0, 10.2, 50, 10.4, 10.1), SLOW, 1).isNoise());
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "5, 1", "10, 3"})
  void oneReportInTwentyMissesATrueRatio(int rounds, int shown) {
    Random random = new Random(1);
    int reports = 4000;
    int missed = 0;
    for (int report = 0; report < reports; report++) {
      boolean holds = true;
      for (int i = 0; i < shown; i++) {
        Ratio ratio = Ratio.paired(noisy(0.8, rounds, random), noisy(1, rounds, random), shown);
        holds &= ratio.low() <= 0.8 && 0.8 <= ratio.high();
      }
      missed += holds ? 0 : 1;
    }
    assertEquals(0.05, (double) missed / reports, 0.011);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN, Double.POSITIVE_INFINITY})
  void aValueWithoutALogarithmIsRefused(double value) {
    assertThrows(IllegalArgumentException.class, () -> sample(1, value));
  }

  @Test
  void tooFewOrUnpairedValuesAreRefused() {
    assertThrows(IllegalArgumentException.class, () -> sample(1));
    assertThrows(IllegalArgumentException.class, () -> Ratio.paired(sample(1, 2), SLOW, 1));
  }

  private static Sample noisy(double mean, int size, Random random) {
    return sample(
        DoubleStream.generate(() -> mean * Math.exp(0.1 * random.nextGaussian()))
            .limit(size)
            .toArray());
  }

  private static Sample sample(double... values) {
    return new Sample(DoubleStream.of(values).boxed().toList());
  }
}
