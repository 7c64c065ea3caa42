package dev.tenon.target.x86.select;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Packed;
import org.jspecify.annotations.Nullable;

/** Sums of neighbouring lanes: of two shorts with signs, and of eight bytes without. */
final class SumRules {
  private SumRules() {}

  static boolean has(@Nullable Enum<?> how, Kind from, Kind to) {
    return how == LaneConversion.CAST
        ? from.lane() == Storage.SHORT && to.lane() == Storage.INT
        : from.lane() == Storage.BYTE && to.lane() == Storage.LONG;
  }

  /** The instructions sum products and distances, so plain lanes go with ones and with zeros. */
  static Term select(Value narrow) {
    Term lanes = Term.foldable(narrow);
    if (narrow.kind().lane() == Storage.SHORT) {
      return lanes.commute(Packed.PMADDWD, lanes.all(Storage.SHORT, 1));
    }
    Instruction maximum = Lanes.maximumOfDistances(narrow);
    return maximum != null && maximum.attribute() == Lanewise.UMAX
        ? Term.of(maximum.operand(0)).commute(Packed.PSADBW, Term.of(maximum.operand(1)))
        : lanes.commute(Packed.PSADBW, lanes.zero());
  }
}
