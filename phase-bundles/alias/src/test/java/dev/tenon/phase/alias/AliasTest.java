package dev.tenon.phase.alias;

import dev.tenon.analysis.internal.Aliases;
import dev.tenon.ir.Function;
import dev.tenon.phase.canonicalizer.Canonicalizer;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import dev.tenon.testkit.FileTests;
import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestContext;
import dev.tenon.testkit.TestTarget;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class AliasTest {
  /** The phase with one option set. */
  private record Configured(String option, int value) implements Phase {
    @Override
    public Description description() {
      return new Alias().description();
    }

    @Override
    public void run(Function function, Context context) {
      Map<String, String> options = Map.of(option, Integer.toString(value));
      new Alias()
          .run(
              function,
              new TestContext(context.target(), List.of(), options).under(context.stress()));
    }
  }

  @TestFactory
  Stream<DynamicTest> files() {
    return FileTests.in(Path.of("src/test/tir"), new Alias(), new Canonicalizer());
  }

  @Test
  void randomFunctionsKeepWhatTheyDoAtEveryLevel() {
    check(new Configured("level", Aliases.ONE_CLASS), 20);
    check(new Configured("level", Aliases.BY_KIND), 20);
    check(new Configured("level", Aliases.FULL), 60);
  }

  @Test
  void searchesMayEndAnywhere() {
    check(new Configured("reach", 7), 20);
  }

  @Test
  @Tag("long")
  void manyRandomFunctionsKeepWhatTheyDo() {
    for (int level = Aliases.ONE_CLASS; level <= Aliases.FULL; level++) {
      check(new Configured("level", level), 2000);
    }
  }

  /** The canonicalizer removes parameters and checks, so the second run meets other shapes. */
  private static void check(Phase alias, int count) {
    Phase tidy = new Canonicalizer();
    TestTarget target = new TestTarget();
    RandomTests.run(RandomAccesses::beforeLowering, count, target, alias, tidy, alias);
    RandomTests.run(RandomAccesses::afterLowering, count, target, alias, tidy, alias);
    RandomTests.run(RandomTests::loop, count, target, tidy, alias);
    RandomTests.run(RandomTests::program, count, target, tidy, alias);
  }
}
