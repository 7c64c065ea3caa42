package dev.tenon.code;

import java.nio.ByteBuffer;
import org.osgi.annotation.versioning.ConsumerType;

/** What a linker must know of a machine, to make code ready to run in this process. */
@ConsumerType
public interface Relocator {
  /**
   * Fills in a {@link Site.Relocation}.
   *
   * @param image little-endian; it will lie at the start of a page
   * @param target the offset in the image of the symbol, plus the addend
   */
  void patch(ByteBuffer image, int offset, int type, int target);

  /** Code that goes on to a C function at any distance, and leaves its arguments as they are. */
  byte[] jump(long address);
}
