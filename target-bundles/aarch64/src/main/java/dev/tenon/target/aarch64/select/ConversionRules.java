package dev.tenon.target.aarch64.select;

import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.aarch64.asm.Arrangement;
import dev.tenon.target.aarch64.asm.Neon;
import dev.tenon.target.aarch64.asm.Size;

/** Conversions of lanes, in steps that each double or halve the width or change the type. */
final class ConversionRules {
  private ConversionRules() {}

  /** By way of a double, a long would be rounded twice on its way to a float. */
  static boolean has(LaneConversion how, Kind from, Kind to) {
    return how != LaneConversion.CAST_OR_LEAST
        && (from.lane() != Storage.LONG || to.lane() != Storage.FLOAT);
  }

  static void select(Draft draft, Instruction root) {
    LaneConversion how = root.attribute(LaneConversion.class);
    Value input = root.operand(0);
    Size from = Vectors.laneOf(input.kind());
    Size to = Vectors.laneOf(root.kind());
    boolean fromFloats = input.kind().hasFloatLanes() || how == LaneConversion.FROM_FLOAT16;
    boolean toFloats = root.kind().hasFloatLanes() || how == LaneConversion.TO_FLOAT16;
    boolean upper = from.compareTo(to) < 0 && Widening.isUpperHalf(input);

    Chain chain = new Chain();
    Neon widen = fromFloats ? Neon.FCVTL : how == LaneConversion.CAST ? Neon.SSHLL : Neon.USHLL;
    Size lane = from;
    for (; lane.compareTo(to) < 0; lane = Size.ofBytes(2 * lane.bytes())) {
      chain.then(widen, new Arrangement(lane, upper && lane == from));
    }
    if (fromFloats != toFloats) {
      Arrangement shape = Arrangement.of(lane, lane.bytes() * root.kind().lanes());
      chain.then(toFloats ? Neon.SCVTF : Neon.FCVTZS, shape);
    }
    while (lane != to) {
      // Java saturates at an int, and cuts from there on.
      Neon narrow =
          toFloats ? Neon.FCVTN : fromFloats && lane == Size.DOUBLE ? Neon.SQXTN : Neon.XTN;
      lane = Size.ofBytes(lane.bytes() / 2);
      chain.then(narrow, new Arrangement(lane, false));
    }
    chain.define(draft, upper ? Draft.operand(input, 0) : input);
  }
}
