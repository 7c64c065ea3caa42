package dev.tenon.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.text.IrParser;
import dev.tenon.ir.text.IrPrinter;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Stress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StressTest {
  private static Stress order(long seed) {
    return new Stress(Set.of(Stress.Kind.ORDER), seed);
  }

  private static List<Integer> draw(Stress stress) {
    return IntStream.range(0, 20).mapToObj(_ -> stress.nextInt(1000)).toList();
  }

  private static Function parse(String text) {
    return IrParser.parse(text, new Machine("test", Set.of())).getFirst();
  }

  @Test
  void numbersFollowFromTheSeedAndTheNamesAlone() {
    Stress used = order(7);
    assertNotEquals(draw(used), draw(used));
    assertEquals(draw(order(7).derive("a")), draw(used.derive("a")));
    assertNotEquals(draw(order(7).derive("a")), draw(order(7).derive("b")));
    assertNotEquals(draw(order(7).derive("a")), draw(order(8).derive("a")));
  }

  @Test
  void shufflingReachesEveryOrderButOnlyIfAskedFor() {
    Stress order = order(1);
    Stress other = new Stress(Set.of(Stress.Kind.GUARDS), 1);
    Set<List<Integer>> seen = new HashSet<>();
    for (int i = 0; i < 200; i++) {
      List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
      other.shuffle(list);
      Stress.NONE.shuffle(list);
      assertEquals(List.of(1, 2, 3), list);
      order.shuffle(list);
      seen.add(list);
    }
    assertEquals(6, seen.size());
  }

  @Test
  void itsTextIsTheOptionsThatReplayIt() {
    Stress stress = new Stress(Set.of(Stress.Kind.ORDER, Stress.Kind.GUARDS), -3);
    assertEquals("--stress guards,order --stress-seed -3", stress.derive("method").toString());
  }

  @Test
  void blocksComeInAnyReversePostOrder() {
    Set<List<Integer>> seen = new HashSet<>();
    for (int seed = 0; seed < 50; seed++) {
      Function function =
          parse(
              """
              func @f(%a: i1, %b: i1) {
                branch %a, left, right
              left:
                branch %b, one, two
              one:
                jump end
              two:
                jump end
              right:
                jump end
              end:
                return
              }
              """);
      function.shuffleWith(order(seed));
      List<Block> blocks = function.blocks();
      assertSame(blocks, function.blocks());
      for (Block block : blocks) {
        for (int i = 0; i < block.successorCount(); i++) {
          assertTrue(blocks.indexOf(block) < blocks.indexOf(block.successor(i).target()));
        }
      }
      seen.add(blocks.stream().map(Block::id).toList());
    }
    assertEquals(4, seen.size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"[committed]", "[committed, bet 3]"})
  void theTextKeepsThatAGuardIsCommitted(String attribute) {
    String guard = "guard.unreached " + attribute + " %a !s";
    Function function = parse("func @f(%a: i1) {\n!s = before 3\n" + guard + "\nreturn\n}\n");
    assertTrue(IrPrinter.print(function).contains(guard));
  }
}
