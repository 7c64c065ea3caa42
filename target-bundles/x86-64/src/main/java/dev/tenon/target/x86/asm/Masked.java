package dev.tenon.target.x86.asm;

/**
 * The instructions of AVX-512 that work on the lanes which a mask register sets. Masks are kept in
 * vectors, so {@link PackedAssembler#masked} fills k1 from one right before each.
 */
public enum Masked {
  VMOVDQU8_LOAD(0xF2, 0x0F6F, 1, false),
  VMOVDQU16_LOAD(0xF2, 0x0F6F, 2, false),
  VMOVDQU8_STORE(0xF2, 0x0F7F, 1, true),
  VMOVDQU16_STORE(0xF2, 0x0F7F, 2, true),
  VPCOMPRESSB(0x66, 0x0F3863, 1, true),
  VPCOMPRESSW(0x66, 0x0F3863, 2, true),
  VPCOMPRESSD(0x66, 0x0F388B, 4, true),
  VPCOMPRESSQ(0x66, 0x0F388B, 8, true),
  VPEXPANDB(0x66, 0x0F3862, 1, false),
  VPEXPANDW(0x66, 0x0F3862, 2, false),
  VPEXPANDD(0x66, 0x0F3889, 4, false),
  VPEXPANDQ(0x66, 0x0F3889, 8, false);

  final int prefix;
  final int opcode;
  final int laneBytes;

  /** Whether the destination is in ModRM.rm. */
  final boolean stores;

  Masked(int prefix, int opcode, int laneBytes, boolean stores) {
    this.prefix = prefix;
    this.opcode = opcode;
    this.laneBytes = laneBytes;
    this.stores = stores;
  }

  /** An opcode serves bytes and shorts, or ints and longs, and the bit W says which. */
  boolean isWide() {
    return laneBytes == Short.BYTES || laneBytes == Long.BYTES;
  }
}
