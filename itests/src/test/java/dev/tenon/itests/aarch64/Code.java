package dev.tenon.itests.aarch64;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.testkit.Llvm;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * AArch64 code as LLVM reads it, and the paths through it. Instructions are picked by regular
 * expressions.
 *
 * @param ends the indexes of the calls that never return
 */
record Code(List<String> instructions, Set<Integer> ends) {
  private static final Pattern BRANCH = Pattern.compile("(b|b\\.\\w+|[ct]bn?z) .*?#(-?\\d+)");
  private static final String ORDERED = "dmb .*|(ldar|stlr|lda?xr|stl?xr|cas|swp|ldadd)\\w* .*";

  static Code of(byte[] bytes, Set<Integer> ends) {
    return new Code(Llvm.disassemble(bytes, "aarch64", "+all"), ends);
  }

  /** The fences, and the mnemonics of the accesses that are atomic or ordered. */
  String ordered() {
    return String.join(
        " ",
        instructions.stream()
            .filter(each -> each.matches(ORDERED))
            .map(each -> each.startsWith("dmb") ? each : each.substring(0, each.indexOf(' ')))
            .toList());
  }

  /** Fails unless there are paths from the first kind to the last, and all pass the middle one. */
  void requireBetween(String first, String middle, String last) {
    assertTrue(reaches(first, "", last), () -> "no " + first + " leads to " + last + this);
    assertFalse(
        reaches(first, middle, last), () -> first + " leads to " + last + " past " + middle + this);
  }

  private boolean reaches(String first, String avoided, String last) {
    Queue<Integer> work = new ArrayDeque<>();
    for (int i = 0; i < instructions.size(); i++) {
      if (instructions.get(i).matches(first)) {
        work.addAll(successors(i));
      }
    }
    BitSet seen = new BitSet();
    while (!work.isEmpty()) {
      int at = work.remove();
      if (at < instructions.size() && !seen.get(at) && !instructions.get(at).matches(avoided)) {
        if (instructions.get(at).matches(last)) {
          return true;
        }
        seen.set(at);
        work.addAll(successors(at));
      }
    }
    return false;
  }

  /** A jump out of the code is not linked yet, and so leads to itself. */
  private List<Integer> successors(int at) {
    Matcher branch = BRANCH.matcher(instructions.get(at));
    if (branch.matches()) {
      int target = at + Integer.parseInt(branch.group(2)) / Integer.BYTES;
      return branch.group(1).equals("b") ? List.of(target) : List.of(target, at + 1);
    }
    boolean leaves = ends.contains(at) || instructions.get(at).matches("ret|br .*");
    return leaves ? List.of() : List.of(at + 1);
  }

  @Override
  public String toString() {
    return " in\n" + String.join("\n", instructions);
  }
}
