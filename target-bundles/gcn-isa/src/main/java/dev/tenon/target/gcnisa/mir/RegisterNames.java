package dev.tenon.target.gcnisa.mir;

import dev.tenon.target.gcnisa.Chip;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The special registers. */
final class RegisterNames {
  /** Each is a pair, whose halves are named with _lo and _hi. */
  private static final Map<Integer, String> PAIRS =
      Map.of(102, "flat_scratch", 104, "xnack_mask", 106, "vcc", 126, "exec");

  /** These have one name at any size. */
  private static final Map<Integer, String> SINGLES =
      Map.of(
          124, "m0",
          235, "src_shared_base",
          236, "src_shared_limit",
          237, "src_private_base",
          238, "src_private_limit",
          251, "vccz",
          252, "execz",
          253, "scc");

  private RegisterNames() {}

  static @Nullable String special(int number, int dwords) {
    String pair = PAIRS.get(number & ~1);
    if (pair == null) {
      return SINGLES.get(number);
    }
    return pair + (number % 2 == 1 ? "_hi" : dwords == 1 ? "_lo" : "");
  }

  static Optional<Operand> named(String name) {
    for (int number = Chip.SGPRS; number < Register.FIRST_VGPR; number++) {
      for (int dwords = 1; dwords <= 2; dwords++) {
        if (name.equals(special(number, dwords))) {
          return Optional.of(Operand.of(Register.numbered(number), RegClass.scalar(dwords)));
        }
      }
    }
    return Optional.empty();
  }
}
