package dev.tenon.target.x86native;

import dev.tenon.code.Relocator;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Calls and addresses alike are distances of four bytes. */
final class SystemVRelocator implements Relocator {
  /** {@code jmp [rip]}, which reads the address that follows it. */
  private static final byte[] JUMP = {(byte) 0xFF, 0x25, 0, 0, 0, 0};

  @Override
  public void patch(ByteBuffer image, int offset, int type, int target) {
    if (type != SystemVFrame.R_PC32 && type != SystemVFrame.R_PLT32) {
      throw new IllegalArgumentException("unknown relocation " + type);
    }
    image.putInt(offset, target - offset);
  }

  @Override
  public byte[] jump(long address) {
    ByteBuffer code = ByteBuffer.allocate(JUMP.length + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return code.put(JUMP).putLong(address).array();
  }
}
