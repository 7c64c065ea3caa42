package dev.tenon.phase.parser;

import static dev.tenon.phase.parser.TestCompilation.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.model.Profile;
import dev.tenon.phase.parser.SwitchRanges.Range;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.SwitchCase;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SwitchTest {
  @Test
  void rangesCoverThePossibleKeysAndJoinNeighbours() {
    List<Range> ranges =
        SwitchRanges.of(
            new int[] {-5, 1, 2, 4},
            new int[] {3, 1, 1, 2, 9},
            new double[] {0.125, 0.25, 0.125, 0.125, 0.375},
            Type.range(Kind.I32, 0, 7));
    assertEquals(
        List.of(
            new Range(0, 0, 9, 0.125),
            new Range(1, 2, 1, 0.375),
            new Range(3, 3, 9, 0.125),
            new Range(4, 4, 2, 0.125),
            new Range(5, 7, 9, 0.125)),
        ranges);
  }

  @Test
  void denseKeysMakeOneTestAndATable() {
    Function function = over(IntStream.range(10, 20).toArray(), 10).parse();
    assertEquals(10, all(function, Op.TABLE).getFirst().edgeCount());
    assertEquals(1, all(function, Op.BRANCH).size());
  }

  @Test
  void theDominantKeyIsTestedFirst() {
    Assembled program = over(new int[] {1, 100, 10_000, 1_000_000}, 4);
    program.host.profile = cases(0.02, 0.02, 0.92, 0.02, 0.02);
    Instruction test = (Instruction) all(program.parse(), Op.BRANCH).getFirst().operand(0);
    assertTrue(test.operand(1).is(10_000));
  }

  @Test
  void unseenCasesRunTheSwitchAgainUntilThatFails() {
    Assembled program = over(new int[] {1, 2, 3}, 3);
    program.host.profile = cases(0.5, 0, 0.5, 0);
    Function function = program.parse();
    assertEquals(Results.DEOPTIMIZES, Results.of(function, 2));
    assertEquals("2", Results.of(function, 3));
    assertEquals(1, all(function, Op.DEOPTIMIZE).getFirst().requiredState().stackSize());
    program.host.failed.add(Trap.Reason.UNREACHED);
    assertEquals("1", Results.of(program.parse(), 2));
  }

  @Test
  void aSwitchThatJumpsToItselfPolls() {
    Assembled program =
        new Assembled(
            "(I)I",
            code -> {
              Label exit = code.newLabel();
              Label again = code.newBoundLabel();
              code.iload(0).tableswitch(0, 0, exit, List.of(SwitchCase.of(0, again)));
              code.labelBinding(exit).iconst_0().ireturn();
            });
    assertEquals(1, all(program.parse(), Op.POLL).size());
  }

  @Test
  void everyKeyFindsItsCaseWhateverTheProfile() {
    Random random = new Random(1);
    int[] origins = {Integer.MIN_VALUE, -10, Integer.MAX_VALUE - 19, 1000};
    for (int round = 0; round < 300; round++) {
      int clusters = 1 + random.nextInt(origins.length);
      int turn = random.nextInt(origins.length);
      int[] keys =
          IntStream.range(0, random.nextInt(40))
              .map(i -> origins[(turn + i % clusters) % origins.length] + random.nextInt(20))
              .sorted()
              .distinct()
              .toArray();
      Assembled program = over(keys, 1 + random.nextInt(12));
      double[] odds = random.doubles(keys.length + 1L).map(x -> Math.pow(x, 30)).toArray();
      double total = Arrays.stream(odds).sum();
      program.host.profile = cases(Arrays.stream(odds).map(x -> x / total).toArray());
      Function function = program.parse();
      for (int origin : origins) {
        for (int step = -1; step <= 20; step++) {
          int key = origin + step;
          assertEquals(program.expected(key), Results.of(function, key), "round " + round);
        }
      }
    }
  }

  /** Returns the key's index modulo the number of targets, or -1. */
  private static Assembled over(int[] keys, int targetCount) {
    return new Assembled(
        "(I)I",
        code -> {
          List<Label> targets =
              IntStream.rangeClosed(0, targetCount).mapToObj(i -> code.newLabel()).toList();
          List<SwitchCase> cases =
              IntStream.range(0, keys.length)
                  .mapToObj(i -> SwitchCase.of(keys[i], targets.get(1 + i % targetCount)))
                  .toList();
          code.iload(0).lookupswitch(targets.getFirst(), cases);
          for (int i = 0; i <= targetCount; i++) {
            code.labelBinding(targets.get(i)).loadConstant(i - 1).ireturn();
          }
        });
  }

  private static Profile cases(double... odds) {
    return new Profile() {
      @Override
      public boolean isMature() {
        return true;
      }

      @Override
      public double[] cases(int bci) {
        return odds;
      }
    };
  }
}
