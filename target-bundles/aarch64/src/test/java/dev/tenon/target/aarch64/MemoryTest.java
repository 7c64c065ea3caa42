package dev.tenon.target.aarch64;

import dev.tenon.testkit.machine.MemoryTests;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without LSE, where such an instruction would be illegal, and with it. */
final class MemoryTest extends MemoryTests {
  MemoryTest() {
    super(List.of(new Emulator("cortex-a72"), new Emulator("neoverse-n1")));
  }

  @Test
  void pairsKeepTheirOrderWhicheverComesFirst() {
    for (String storage : List.of("long", "double")) {
      for (int first = 0; first <= 8; first += 8) {
        String body =
            """
            %%a = load.%1$s[offset %2$d] %%p, 0
            %%b = load.%1$s[offset %3$d] %%p, 0
            store.%1$s[offset %4$d] %%p, 0, %%a
            store.%1$s[offset %5$d] %%p, 0, %%b
            return 0\
            """
                .formatted(storage, first, 8 - first, 24 - first, 16 + first);
        check(body, new long[] {1, 2, 0, 0}, 0, 1, 2, 2, 1);
      }
    }
    check(
        "store.float %p, 0, 0.0\nstore.float[offset 4] %p, 0, 2.0\nreturn 0",
        new long[] {-1}, 0, 1L << 62);
  }

  @Test
  void noPairCrossesAnAccessToItsOwnMemory() {
    String alias = "%q = load.long[offset 16] %p, 0\n";
    check(
        alias
            + "%a = load.long %p, 0\nstore.long %p, %q, 7\n%b = load.long[offset 8] %p, 0\n%r = add %a, %b\nreturn %r",
        new long[] {1, 2, 8},
        8,
        1,
        7,
        8);
    check(
        alias
            + "store.long %p, 0, 7\n%r = load.long %p, %q\nstore.long[offset 8] %p, 0, 9\nreturn %r",
        new long[] {1, 2, 0},
        7,
        7,
        9,
        0);
  }

  @Test
  void aLoadOfAPairMayBeUnusedOrExtended() {
    String loads = "%a = load.int %p, 0\n%b = load.int[offset 4] %p, 0\n";
    long[] words = {0xFFFF_FFFE_FFFF_FFFDL};
    check(loads + "%r = sext %a\nreturn %r", words, -3);
    check(loads + "%r = sext %b\nreturn %r", words, -2);
  }

  /** The spill slots lie beyond the area, and so beyond any offset that an access can hold. */
  @ParameterizedTest
  @ValueSource(ints = {600, 40_000, 1_000_008})
  void slotsAndAreasAreReachedInALargeFrame(int bytes) {
    StringBuilder body = new StringBuilder("%area = frame_address[large, bytes " + bytes + "]\n");
    StringBuilder sums =
        new StringBuilder("%s0 = load.long[offset " + (bytes - 8) + "] %area, 0\n");
    long[] words = new long[30];
    long total = 9;
    for (int i = 1; i < words.length; i++) {
      words[i] = i;
      total = (total << 1) - i;
      body.append("%%v%d = load.long[offset %d] %%p, 0\n".formatted(i, 8 * i));
      sums.append("%%d%d = shl %%s%d, 1\n%%s%1$d = sub %%d%1$d, %%v%1$d\n".formatted(i, i - 1));
    }
    body.append("%far = frame_address[far, bytes 16]\n");
    body.append("store.long %far, 0, 4\nstore.long[offset 8] %far, 0, 5\n");
    body.append("%x = load.long %far, 0\n%y = load.long[offset 8] %far, 0\n%z = add %x, %y\n");
    body.append("store.long[offset " + (bytes - 8) + "] %area, 0, %z\n");
    check(body + sums.toString() + "return %s29", words, total);
  }

  @Test
  void aGuardTakesItsTrapOnlyIfItFails() {
    for (String test : List.of("cmp.eq %v, 0", "cmp.ge %v, 0", "cmp.eq %m, 0", "cmp.ult %v, 9")) {
      String body =
          "%v = load.long %p, 0\n%m = and %v, 0x100000000\n%c = "
              + test
              + "\n!s = before 0\nguard.unreached %c !s\nreturn 1";
      check(body, new long[] {0}, 1);
      check(body, new long[] {-1}, PlainLinkage.TRAPPED);
    }
  }
}
