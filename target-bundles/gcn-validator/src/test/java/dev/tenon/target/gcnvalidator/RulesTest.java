package dev.tenon.target.gcnvalidator;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.target.gcnisa.mir.Stage;
import dev.tenon.target.gcnisa.text.MirSyntaxException;
import dev.tenon.target.gcnisa.text.MirText;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RulesTest {
  static List<Case> cases() {
    return Case.all();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void passesAndFails(Case example) {
    assertEquals(List.of(), check(example.passing()), example.passing());
    assertFalse(example.failing().isEmpty());
    for (String text : example.failing()) {
      List<Finding> findings = check(text);
      assertTrue(
          findings.stream().anyMatch(it -> it.rule().id().equals(example.rule())),
          () -> "no " + example + " in " + findings + " for\n" + text);
    }
  }

  @Test
  void everyRuleHasACase() {
    Set<String> covered = new TreeSet<>();
    cases().forEach(example -> covered.add(example.rule()));
    CodeObjectsTest.cases().forEach(example -> covered.add(example.rule().id()));
    assertEquals(new TreeSet<>(Stream.of(Rule.values()).map(Rule::id).toList()), covered);
  }

  @Test
  void theTextOfEveryCaseRoundTrips() {
    for (Case example : cases()) {
      for (String text :
          Stream.concat(Stream.of(example.passing()), example.failing().stream()).toList()) {
        String printed = MirText.print(MirText.parse(text));
        assertEquals(printed, MirText.print(MirText.parse(printed)));
        assertEquals(check(text), check(printed), printed);
      }
    }
  }

  @Test
  void reportsEveryFindingWithBothInstructionsAndTheirLines() {
    Report report = new Report();
    Validator.check(
        MirText.parse(
            """
            kernel k gfx900 final vgprs(2) sgprs(2)
            b0:
              v0 = ds_read_b32 v1 "K.java:3"
              v1 = v_add_f32.vop3 s0, v0 "\\"K\\".java:4"
              v1 = v_fma_f32 s0, s1, v1
              s_endpgm
            """),
        report);
    assertEquals(
        """
        k: error [constant-bus] the constant bus carries one value, and it reads [s0, s1]
          at   b0 #2: v1 = v_fma_f32 s0, s1, v1
        k: warning [needless-vop3] the 32-bit form would do
          at   b0 #1: v1 = v_add_f32.vop3 s0, v0  ("K".java:4)
        k: error [wait-count] v0 is read before its load is over. It needs s_waitcnt lgkmcnt(0)
          at   b0 #1: v1 = v_add_f32.vop3 s0, v0  ("K".java:4)
          with b0 #0: v0 = ds_read_b32 v1  (K.java:3)
        2 errors, 1 warning
        """,
        report.text());
    List<String> json = report.json().lines().toList();
    assertEquals(
        "{\"version\": 1, \"errors\": 2, \"warnings\": 1, \"findings\": [", json.getFirst());
    assertEquals(
        """
          {"rule": "wait-count", "severity": "error", "kernel": "k", \
        "message": "v0 is read before its load is over. It needs s_waitcnt lgkmcnt(0)", \
        "at": {"block": 0, "index": 1, "offset": null, \
        "instruction": "v1 = v_add_f32.vop3 s0, v0", "source": "\\"K\\".java:4"}, \
        "with": {"block": 0, "index": 0, "offset": null, \
        "instruction": "v0 = ds_read_b32 v1", "source": "K.java:3"}}]}\
        """,
        json.getLast());
  }

  /** Words are exchanged among all the cases, so that most variants still parse. */
  @Test
  void anyTextGivesFindingsOrASyntaxError() {
    Random random = new Random(1);
    List<String[]> texts =
        cases().stream().map(it -> it.passing().split("(?<=[ \n,()])|(?=[\n,()])")).toList();
    int parsed = 0;
    for (int i = 0; i < 10_000; i++) {
      String[] words = texts.get(random.nextInt(texts.size())).clone();
      String[] donor = random.nextBoolean() ? words : texts.get(random.nextInt(texts.size()));
      words[random.nextInt(words.length)] = donor[random.nextInt(donor.length)];
      String text = String.join("", words);
      if (random.nextBoolean()) {
        text = text.replaceFirst(" (ssa|allocated|lowered|final)", " " + Stage.values()[i % 4]);
      }
      try {
        check(text);
        parsed++;
      } catch (MirSyntaxException expected) {
        assertTrue(expected.getMessage().matches("\\d+:\\d+: .+"), text);
      } catch (RuntimeException crash) {
        throw new AssertionError(text, crash);
      }
    }
    assertTrue(parsed > 300, parsed + " parsed");
  }

  private static List<Finding> check(String text) {
    return Validator.check(MirText.parse(text));
  }
}
