package dev.tenon.phase.reshaping;

import dev.tenon.testkit.RandomTests;
import dev.tenon.testkit.TestTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Loops whose guards, branches and selections test trees of conditions, some with shared parts. */
class RandomConditionsTest {
  private static final List<String> CONDITIONS = List.of("eq", "ne", "lt", "ge", "ult", "ugt");

  @Test
  void theyKeepTheirMeaning() {
    TestTarget full = new TestTarget();
    for (TestTarget target : List.of(full, full.denying("unsigned_cmp", "select", "from_bool"))) {
      RandomTests.run(
          seed -> new Writer(seed).text(), 150, target, new Reshaping(), new Reshaping());
    }
  }

  private static final class Writer {
    private final Random random;
    private final StringBuilder text = new StringBuilder();
    private final List<String> numbers = new ArrayList<>(List.of("%x", "%y", "%i", "%sum"));
    private final List<String> truths = new ArrayList<>();
    private int names;

    Writer(long seed) {
      random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    String text() {
      line("func @f(%x: i32, %y: i32) -> i32 {\njump head(0, 1)\nhead(%i: i32, %sum: i32):");
      for (int step = 0; step < 4; step++) {
        numbers.add(define(pick(List.of("add ", "xor ", "mul ")) + number() + ", " + number()));
        String condition = truth(3);
        switch (random.nextInt(4)) {
          case 0 -> guard(step, condition);
          case 1 -> numbers.add(define("select " + condition + ", " + number() + ", " + number()));
          default -> {
            String onward = "b" + step;
            line("branch " + condition + ", " + onward + " 0.7, end(" + number() + ") 0.3");
            line(onward + ":");
          }
        }
      }
      String sum = define("select " + truth(0) + ", %sum, " + number());
      line("%next = add %i, 1\n%more = cmp.lt %next, 3");
      line("branch %more, head(%next, " + sum + "), end(" + number() + ")");
      line("end(%r: i32):\nreturn %r\n}");
      return text.toString();
    }

    private void guard(int step, String condition) {
      String flag = define("from_bool " + (random.nextBoolean() ? condition : pick(truths)));
      line("!s" + step + " = before " + step + " locals(" + number() + ") stack(" + flag + ")");
      line("guard.unreached " + condition + " !s" + step);
    }

    private String truth(int depth) {
      int shape = depth == 0 ? 0 : random.nextInt(6);
      String truth =
          switch (shape) {
            case 1 -> define("xor " + truth(depth - 1) + ", true");
            case 2 -> define("and " + truth(depth - 1) + ", " + truth(depth - 1));
            case 3, 4 -> define("or " + truth(depth - 1) + ", " + truth(depth - 1));
            default ->
                shape == 5 && !truths.isEmpty()
                    ? pick(truths)
                    : define("cmp." + pick(CONDITIONS) + " " + number() + ", " + number());
          };
      truths.add(truth);
      return truth;
    }

    private String number() {
      return pick(numbers);
    }

    private String pick(List<String> choices) {
      return choices.get(random.nextInt(choices.size()));
    }

    private String define(String instruction) {
      String name = "%v" + names++;
      line(name + " = " + instruction);
      return name;
    }

    private void line(String line) {
      text.append(line).append('\n');
    }
  }
}
