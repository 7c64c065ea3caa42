package dev.tenon.target.aarch64native;

import dev.tenon.code.Relocator;
import dev.tenon.plugin.Declined;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Fills in the immediates of {@code bl}, {@code adrp} and {@code add}. */
final class AapcsRelocator implements Relocator {
  /** {@code ldr x16, .+8} and {@code br x16}. A veneer may change that register. */
  private static final int LOAD_ADDRESS = 0x58000050;

  private static final int BRANCH = 0xD61F0200;

  private static final int PAGE_BITS = 12;
  private static final int CALL_REACH = 1 << 27;

  @Override
  public void patch(ByteBuffer image, int offset, int type, int target) {
    switch (type) {
      case AapcsFrame.R_CALL26 -> {
        if (Math.abs(target - offset) >= CALL_REACH) {
          throw new Declined(Declined.CODE_TOO_LARGE, false);
        }
        setField(image, offset, 0, 26, (target - offset) >> 2);
      }
      case AapcsFrame.R_PAGE -> {
        int pages = (target >> PAGE_BITS) - (offset >> PAGE_BITS);
        setField(image, offset, 29, 2, pages);
        setField(image, offset, 5, 19, pages >> 2);
      }
      case AapcsFrame.R_WITHIN_PAGE -> setField(image, offset, 10, PAGE_BITS, target);
      default -> throw new IllegalArgumentException("unknown relocation " + type);
    }
  }

  private static void setField(ByteBuffer image, int offset, int lowest, int bits, int value) {
    int mask = ((1 << bits) - 1) << lowest;
    image.putInt(offset, (image.getInt(offset) & ~mask) | ((value << lowest) & mask));
  }

  @Override
  public byte[] jump(long address) {
    ByteBuffer code = ByteBuffer.allocate(2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return code.putInt(LOAD_ADDRESS).putInt(BRANCH).putLong(address).array();
  }
}
