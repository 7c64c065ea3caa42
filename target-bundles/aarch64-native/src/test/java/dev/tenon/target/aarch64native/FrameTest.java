package dev.tenon.target.aarch64native;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.Site;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows the stack pointer through the listing, because qemu lets a misaligned one pass. */
class FrameTest {
  private static final Pattern MOVE = Pattern.compile("(add|sub) sp, sp, #(\\d+)");
  private static final Pattern ACCESS = Pattern.compile("(ld|st)\\w+ .*\\[sp(?:, #(-?\\d+))?]");
  private static final int PAGE = 4096;

  @ParameterizedTest
  @ValueSource(ints = {0, 8, 24, 488, 504, 2024, 4096, 70_008})
  void theStackPointerIsAlwaysAlignedAndNothingLiesBelowIt(int areaBytes) {
    for (int kept = 0; kept < 24; kept += 1 + kept / 3) {
      List<String> listing = listing(areaBytes, kept);
      int depth = 0;
      int touched = 0;
      for (String line : listing) {
        Matcher move = MOVE.matcher(line);
        Matcher access = ACCESS.matcher(line);
        if (move.matches()) {
          depth += Integer.parseInt(move.group(2)) * (move.group(1).equals("sub") ? 1 : -1);
          assertEquals(0, depth % 16, line);
          assertTrue(depth - touched <= PAGE, "it could jump over a guard page");
        } else if (access.matches()) {
          int offset = access.group(2) == null ? 0 : Integer.parseInt(access.group(2));
          assertTrue(offset >= 0 && offset < depth, line);
          touched = Math.max(touched, depth - offset);
        } else {
          assertFalse(line.matches("\\w+ w?sp,.*|.*\\[sp.*(!|], #.*)"), line);
        }
      }
      assertTrue(touched > 0 && listing.contains("bl g"));
      assertEquals(0, depth);
    }
  }

  /** A function that keeps so many longs and doubles across a call. */
  private static List<String> listing(int areaBytes, int kept) {
    StringBuilder text = new StringBuilder("callee g\nfunc @f(%p: i64) {\n");
    StringBuilder stores = new StringBuilder();
    for (int i = 0; i < kept; i++) {
      String access = "%s[offset %d] %%p, 0".formatted(i % 2 == 0 ? "long" : "double", 8 * i);
      text.append("%v" + i + " = load." + access + "\n");
      stores.append("store." + access + ", %v" + i + "\n");
    }
    text.append(
        areaBytes == 0
            ? "%q = add %p, 1\n"
            : "%q = frame_address[area, bytes " + areaBytes + "]\n");
    text.append("call [g] %q\n").append(stores).append("return\n}");
    return ConformanceTest.of("cortex-a72").compile(text.toString()).sites().stream()
        .flatMap(site -> site instanceof Site.Note note ? Stream.of(note.text()) : Stream.empty())
        .toList();
  }
}
