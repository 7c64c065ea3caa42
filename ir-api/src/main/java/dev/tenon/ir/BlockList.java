package dev.tenon.ir;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.RandomAccess;

/**
 * An immutable list of blocks. Every phase loops over such lists, and with one class for all
 * lengths, the calls in those loops need no dispatch.
 */
final class BlockList extends AbstractList<Block> implements RandomAccess {
  private final Block[] blocks;

  /** Takes over the array. */
  BlockList(Block[] blocks) {
    this.blocks = blocks;
  }

  @Override
  public Block get(int index) {
    return blocks[index];
  }

  @Override
  public int size() {
    return blocks.length;
  }

  @Override
  public Iterator<Block> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < blocks.length;
      }

      @Override
      public Block next() {
        if (next == blocks.length) {
          throw new NoSuchElementException();
        }
        return blocks[next++];
      }
    };
  }
}
