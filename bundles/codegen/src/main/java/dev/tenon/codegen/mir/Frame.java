package dev.tenon.codegen.mir;

/**
 * The part of a stack frame that the machine IR knows. From the stack pointer upwards it holds the
 * outgoing arguments, the frame areas and the spill slots. The target adds what lies above them:
 * padding, saved registers and the return address.
 *
 * <p>Offsets and the size are final once registers are allocated.
 */
public final class Frame {
  private static final int ALIGNMENT = 16;

  private int outgoingBytes;
  private int areaBytes;
  private int spillBytes;
  private long calleeSaved;
  private long saved;
  private boolean calls;

  /** Creates an empty one. */
  public Frame() {}

  /**
   * Makes room for outgoing arguments. The allocator does so for every operand fixed to a stack
   * slot; a target need only call this for room that no operand names.
   */
  public void reserveOutgoing(int bytes) {
    if (spillBytes != 0) {
      throw new IllegalStateException("the frame is already laid out");
    }
    outgoingBytes = Math.max(outgoingBytes, alignUp(bytes, Long.BYTES));
  }

  /**
   * Adds a word-aligned block that lives as long as the frame, such as a lock slot. The collector
   * is not told of its contents.
   *
   * @return a handle for {@link #areaOffset}
   */
  public int newArea(int bytes) {
    if (spillBytes != 0) {
      throw new IllegalStateException("the frame is already laid out");
    }
    int area = areaBytes;
    areaBytes += alignUp(bytes, Long.BYTES);
    return area;
  }

  /** Returns the distance from the stack pointer to an area. */
  public int areaOffset(int area) {
    return outgoingBytes + area;
  }

  /** Returns the size of the outgoing arguments, which any call may overwrite. */
  public int outgoingBytes() {
    return outgoingBytes;
  }

  /** For allocators: adds a spill slot and returns its {@link Place}. */
  public int newSpillSlot(int bytes) {
    int offset = alignUp(size(), Math.min(bytes, ALIGNMENT));
    spillBytes = offset + bytes - outgoingBytes - areaBytes;
    return Place.stack(offset);
  }

  /** Returns whether whole words lie within the outgoing arguments or within the spill slots. */
  public boolean isSlot(int offset, int bytes) {
    return offset % Long.BYTES == 0
        && (offset + bytes <= outgoingBytes
            || (offset >= outgoingBytes + areaBytes && offset + bytes <= size()));
  }

  /** Before allocation: names the registers in which the caller must find what it left there. */
  public void preserve(long registers) {
    calleeSaved = registers;
  }

  /** Returns the registers that were named to {@link #preserve}. */
  public long calleeSaved() {
    return calleeSaved;
  }

  /** For allocators: notes that code writes these registers. */
  public void noteWritten(long registers) {
    saved |= registers & calleeSaved;
  }

  /** Returns the registers that the prologue must save and the epilogue restore. */
  public long saved() {
    return saved;
  }

  /** For allocators: notes that there is a call. */
  public void noteCall() {
    calls = true;
  }

  /** Returns whether the function calls no other. */
  public boolean isLeaf() {
    return !calls;
  }

  /** Returns the size in bytes, a multiple of 8. */
  public int size() {
    return outgoingBytes + areaBytes + spillBytes;
  }

  private static int alignUp(int bytes, int alignment) {
    return (bytes + alignment - 1) & -alignment;
  }
}
