package vectors;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;

/**
 * A segment that a row passes. All of a kind are slices of the same memory, so that the messages of
 * two calls name the same address.
 */
record Memory(Memory.Kind kind, byte[] contents) {
  /** On either side of the slice, where a stray store shows. */
  private static final int MARGIN = 64;

  private static final int CAPACITY = 512;

  /** Those before {@link #READ_ONLY} allow every access. */
  enum Kind {
    BYTES(MemorySegment.ofArray(new byte[CAPACITY])),
    LONGS(MemorySegment.ofArray(new long[CAPACITY / Long.BYTES])),
    GLOBAL(Arena.global().allocate(CAPACITY)),
    CONFINED(Arena.ofConfined().allocate(CAPACITY)),
    SHARED(Arena.ofShared().allocate(CAPACITY)),
    READ_ONLY(Arena.global().allocate(CAPACITY)),
    /** Confined to another thread. */
    FOREIGN(Arena.global().allocate(CAPACITY)),
    CLOSED(Arena.global().allocate(CAPACITY));

    private final MemorySegment whole;

    Kind(MemorySegment whole) {
      this.whole = whole;
    }
  }

  /** Writes the contents, and gives the segment that has them. */
  MemorySegment open() {
    kind.whole.fill((byte) 0x55);
    MemorySegment slice = kind.whole.asSlice(MARGIN, contents.length);
    MemorySegment.copy(contents, 0, slice, JAVA_BYTE, 0, contents.length);
    if (kind == Kind.CLOSED) {
      try (Arena arena = Arena.ofConfined()) {
        return slice.reinterpret(arena, null);
      }
    }
    if (kind == Kind.FOREIGN) {
      return CompletableFuture.supplyAsync(
              () -> slice.reinterpret(Arena.ofConfined(), null), task -> new Thread(task).start())
          .join();
    }
    return kind == Kind.READ_ONLY ? slice.asReadOnly() : slice;
  }

  /** What the memory holds now, with its margins. */
  byte[] snapshot() {
    return kind.whole.asSlice(0, contents.length + 2 * MARGIN).toArray(JAVA_BYTE);
  }

  @Override
  public String toString() {
    return kind + " segment of " + contents.length;
  }
}
