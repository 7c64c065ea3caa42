package dev.tenon.ir;

/** A value that each edge into a block supplies. The entry block's are the function's arguments. */
public final class Parameter extends Value {
  private final Block block;
  int index;

  Parameter(int id, Type type, Block block, int index) {
    super(id, type, false);
    this.block = block;
    this.index = index;
  }

  /** The block whose parameter it is. */
  public Block block() {
    return block;
  }

  /** Its place among the block's parameters, or -1 once removed. */
  public int index() {
    return index;
  }
}
