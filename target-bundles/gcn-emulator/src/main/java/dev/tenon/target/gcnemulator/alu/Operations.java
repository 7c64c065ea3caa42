package dev.tenon.target.gcnemulator.alu;

import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.ValueType;
import org.jspecify.annotations.Nullable;

/** Looks up what an opcode of either ALU computes. */
public final class Operations {
  private static final Table TABLE = new Table();

  static {
    ScalarOperations.addTo(TABLE);
    IntegerOperations.addTo(TABLE);
    FloatOperations.addTo(TABLE);
    Comparisons.addTo(TABLE);
  }

  private Operations() {}

  /** Its first result, unless that is a flag. For a packed opcode, one half of it. */
  public static @Nullable Operation value(Opcode opcode) {
    return TABLE.values.get(opcode);
  }

  /** Its scc or its mask's bit. None for a scalar opcode whose scc tells a result from zero. */
  public static @Nullable Operation flag(Opcode opcode) {
    return TABLE.flags.get(opcode);
  }

  /** What {@code v_div_fmas} computes in the lanes whose bit of vcc is set. */
  public static Operation unscaling(ValueType type) {
    return FloatOperations.onDoubles(new Division(Precision.of(type))::unscale);
  }
}
