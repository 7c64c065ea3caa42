package dev.tenon.runtime.jit;

import dev.tenon.boot.VmControl.Code;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * All installed code that may still run, oldest first. Code that is out of use stays until the VM
 * has freed it, since a frame may be running it. Any thread may add; one at a time may remove.
 */
final class Ledger {
  /** Old code goes in at most so many batches. */
  static final int BATCHES = 20;

  static final int LEAST_BATCH = 8;

  /** Below this size, freed code is not worth looking for. */
  static final int LEAST_SWEEP = 1024;

  private record Item(int epoch, Code code) {}

  private final Queue<Item> items = new ConcurrentLinkedQueue<>();
  private final AtomicInteger size = new AtomicInteger();
  private volatile int sweepAt = LEAST_SWEEP;
  private int batch;

  void add(int epoch, Code code) {
    items.add(new Item(epoch, code));
    size.incrementAndGet();
  }

  /** Whether the ledger has doubled since it was last swept. */
  boolean needsSweep() {
    return size.get() >= sweepAt;
  }

  /** Forgets the code that the VM has freed. */
  void sweep() {
    for (Iterator<Item> all = items.iterator(); all.hasNext(); ) {
      Code code = all.next().code();
      if (code.isFreed()) {
        remove(all, code);
      }
    }
    sweepAt = Math.max(LEAST_SWEEP, 2 * size.get());
  }

  int countBefore(int epoch) {
    int count = 0;
    for (Item item : items) {
      count += item.epoch() < epoch ? 1 : 0;
    }
    return count;
  }

  /**
   * Discards some code of earlier epochs, and says whether any is left. The oldest goes first, and
   * batches do not shrink until all has gone, so further swaps cannot put off any code's turn.
   */
  boolean retireBatch(int epoch) {
    int old = countBefore(epoch);
    batch = Math.max(batch, Math.max(LEAST_BATCH, Math.ceilDiv(old, BATCHES)));
    int allowance = batch;
    for (Iterator<Item> all = items.iterator(); all.hasNext() && allowance > 0; ) {
      Item item = all.next();
      if (item.epoch() < epoch) {
        allowance -= item.code().isFreed() ? 0 : 1;
        remove(all, item.code());
      }
    }
    if (countBefore(epoch) > 0) {
      return true;
    }
    batch = 0;
    return false;
  }

  private void remove(Iterator<Item> at, Code code) {
    code.discard();
    at.remove();
    size.decrementAndGet();
  }
}
