package dev.tenon.target.gcnisa.object;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Kernel;
import dev.tenon.target.gcnisa.mir.Resources;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.EnumSet;
import java.util.Set;

/**
 * The 64 bytes that tell the hardware how to start a kernel.
 *
 * @param entryOffset from the descriptor to the code
 * @param preload which of the kernel's arguments arrive in SGPRs, after the other user SGPRs
 */
public record Descriptor(
    int ldsBytes,
    int scratchBytes,
    int kernargBytes,
    long entryOffset,
    int rsrc3,
    int rsrc1,
    int rsrc2,
    int properties,
    int preload) {
  public static final int BYTES = 64;

  /** A kernel's code starts at a multiple of this. */
  public static final int ENTRY_ALIGNMENT = 256;

  /**
   * Round to nearest, keep all denormals, clamp NaN to zero, and follow IEEE for signalling NaN.
   */
  private static final int JAVA_MODE = 0xAF << 16;

  private static final int SGPR_GRANULE = 8;

  static Descriptor of(Kernel kernel, Signature signature, long entryOffset) {
    Chip chip = kernel.chip();
    Resources resources = kernel.resources();
    int vgprs = Math.max(1, resources.vgprs());
    int sgprBlocks = Math.ceilDiv(Math.max(1, signature.sgprs(kernel)), SGPR_GRANULE) - 1;
    int rsrc1 = JAVA_MODE | sgprBlocks << 6 | (Math.ceilDiv(vgprs, chip.vgprGranule()) - 1);
    int rsrc2 = Input.WORKGROUP_ID_X.firstSgpr(signature.inputs(), chip) << 1;
    int properties = 0;
    for (Input input : signature.inputs()) {
      properties |= input.isUser() ? 1 << input.bit : 0;
      rsrc2 |= input.isUser() ? 0 : 1 << input.bit;
    }
    int rsrc3 = chip.has(Feature.ACCUMULATORS) ? Math.ceilDiv(vgprs, 4) - 1 : 0;
    return new Descriptor(
        resources.ldsBytes(),
        resources.scratchBytes(),
        signature.kernargBytes(),
        entryOffset,
        rsrc3,
        rsrc1,
        rsrc2,
        properties,
        0);
  }

  static Descriptor read(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return new Descriptor(
        in.getInt(0),
        in.getInt(4),
        in.getInt(8),
        in.getLong(16),
        in.getInt(44),
        in.getInt(48),
        in.getInt(52),
        in.getChar(56),
        in.getChar(58));
  }

  byte[] bytes() {
    ByteBuffer out = ByteBuffer.allocate(BYTES).order(ByteOrder.LITTLE_ENDIAN);
    out.putInt(0, ldsBytes)
        .putInt(4, scratchBytes)
        .putInt(8, kernargBytes)
        .putLong(16, entryOffset);
    out.putInt(44, rsrc3).putInt(48, rsrc1).putInt(52, rsrc2);
    return out.putChar(56, (char) properties).putChar(58, (char) preload).array();
  }

  public boolean has(Input input) {
    return ((input.isUser() ? properties : rsrc2) >> input.bit & 1) != 0;
  }

  public Set<Input> inputs() {
    Set<Input> inputs = EnumSet.allOf(Input.class);
    inputs.removeIf(input -> !has(input));
    return inputs;
  }

  /** The first SGPR of an input that it has. */
  public int firstSgpr(Input input, Chip chip) {
    int first = input.firstSgpr(inputs(), chip);
    return input.isUser()
        ? first
        : first - Input.WORKGROUP_ID_X.firstSgpr(inputs(), chip) + userSgprs();
  }

  public int userSgprs() {
    return rsrc2 >> 1 & 31;
  }

  /** How many of the work-item's ids x, y and z it gets. */
  public int workItemIds() {
    return (rsrc2 >> 11 & 3) + 1;
  }

  /** The VGPRs that a wave gets, without the accumulators. */
  public int vgprs(Chip chip) {
    int all = allVgprs(chip);
    return chip.has(Feature.ACCUMULATORS) ? Math.min(all, ((rsrc3 & 63) + 1) * 4) : all;
  }

  /** The VGPRs and accumulators together. */
  public int allVgprs(Chip chip) {
    return ((rsrc1 & 63) + 1) * chip.vgprGranule();
  }

  /** The SGPRs that a wave gets, the reserved ones included. */
  public int sgprs() {
    return ((rsrc1 >> 6 & 15) + 1) * SGPR_GRANULE;
  }

  /**
   * The first value of the mode register's low byte: two bits each for the rounding of f32, that of
   * f64 and f16, and then their denormals.
   */
  public int floatMode() {
    return rsrc1 >> 12 & 0xFF;
  }

  public boolean dx10Clamp() {
    return (rsrc1 >> 21 & 1) != 0;
  }

  public boolean ieeeMode() {
    return (rsrc1 >> 23 & 1) != 0;
  }
}
