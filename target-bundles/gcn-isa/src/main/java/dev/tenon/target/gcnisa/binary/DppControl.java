package dev.tenon.target.gcnisa.binary;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Chips;
import dev.tenon.target.gcnisa.mir.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of {@link Modifier#DPP_CTRL}. A row is 16 lanes. */
public final class DppControl {
  /** Plus a distance from 1 to 15. */
  public static final int ROW_SHL = 0x100;

  public static final int ROW_SHR = 0x110;
  public static final int ROW_ROR = 0x120;
  public static final int WAVE_SHL = 0x130;
  public static final int WAVE_ROL = 0x134;
  public static final int WAVE_SHR = 0x138;
  public static final int WAVE_ROR = 0x13C;
  public static final int ROW_MIRROR = 0x140;
  public static final int ROW_HALF_MIRROR = 0x141;
  public static final int ROW_BCAST_15 = 0x142;
  public static final int ROW_BCAST_31 = 0x143;

  /** Plus a lane of the row. From gfx90a on. */
  public static final int ROW_NEWBCAST = 0x150;

  private DppControl() {}

  /** LLVM's text for a value, unless the chip has no such control. */
  public static Optional<String> text(int control, Chip chip) {
    int count = control & 0xF;
    if (control >= 0 && control < ROW_SHL) {
      return Optional.of(
          "quad_perm:["
              + (control & 3)
              + ","
              + (control >> 2 & 3)
              + ","
              + (control >> 4 & 3)
              + ","
              + (control >> 6)
              + "]");
    }
    return Optional.ofNullable(
        switch (control - count) {
          case ROW_SHL -> count == 0 ? null : "row_shl:" + count;
          case ROW_SHR -> count == 0 ? null : "row_shr:" + count;
          case ROW_ROR -> count == 0 ? null : "row_ror:" + count;
          case ROW_NEWBCAST -> Chips.FROM_GFX90A.contains(chip) ? "row_newbcast:" + count : null;
          default -> single(control);
        });
  }

  private static @Nullable String single(int control) {
    return switch (control) {
      case WAVE_SHL -> "wave_shl:1";
      case WAVE_ROL -> "wave_rol:1";
      case WAVE_SHR -> "wave_shr:1";
      case WAVE_ROR -> "wave_ror:1";
      case ROW_MIRROR -> "row_mirror";
      case ROW_HALF_MIRROR -> "row_half_mirror";
      case ROW_BCAST_15 -> "row_bcast:15";
      case ROW_BCAST_31 -> "row_bcast:31";
      default -> null;
    };
  }
}
