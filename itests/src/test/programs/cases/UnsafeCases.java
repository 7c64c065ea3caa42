package cases;

import harness.Builds;
import harness.Range;
import java.util.Arrays;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** {@code Unsafe}'s accesses, atomic updates and fences, on and off the heap. */
public final class UnsafeCases {
  private static final Unsafe U = Unsafe.getUnsafe();
  private static final long BASE = Unsafe.ARRAY_LONG_BASE_OFFSET;
  private static final long NUMBER = U.objectFieldOffset(Cell.class, "number");
  private static final long REFERENCE = U.objectFieldOffset(Cell.class, "reference");
  private static final long MEMORY = U.allocateMemory(32);

  private static final class Cell {
    int number;
    Object reference;
  }

  @Builds({"::getByte", "::putShort", "::getDouble"})
  public static List<Object> plain(long bits) {
    long[] a = {bits, -1, -1, -1};
    U.putByte(a, BASE + 8, (byte) bits);
    U.putBoolean(a, BASE + 9, bits < 0);
    U.putShort(a, BASE + 10, (short) bits);
    U.putInt(a, BASE + 12, (int) bits);
    U.putChar(a, BASE + 16, (char) bits);
    U.putFloat(a, BASE + 20, bits);
    U.putDouble(a, BASE + 24, bits);
    return List.of(
        a,
        U.getBoolean(a, BASE),
        U.getByte(a, BASE),
        U.getShort(a, BASE),
        U.getChar(a, BASE),
        U.getInt(a, BASE),
        U.getLong(a, BASE),
        U.getFloat(a, BASE),
        U.getDouble(a, BASE));
  }

  @Builds({
    "::getLongVolatile",
    "::putIntRelease",
    "::getCharAcquire",
    "::putByteOpaque",
    "::fullFence"
  })
  public static List<Object> ordered(long bits) {
    long[] a = {bits, -1, -1, -1};
    U.putByteOpaque(a, BASE + 8, (byte) bits);
    U.putBooleanVolatile(a, BASE + 9, bits < 0);
    U.storeFence();
    U.putShortVolatile(a, BASE + 10, (short) bits);
    U.putIntRelease(a, BASE + 12, (int) bits);
    U.storeStoreFence();
    U.putFloatVolatile(a, BASE + 20, bits);
    U.putDoubleVolatile(a, BASE + 24, bits);
    U.fullFence();
    U.loadFence();
    return List.of(
        a,
        U.getByteVolatile(a, BASE),
        U.getShortOpaque(a, BASE),
        U.getCharAcquire(a, BASE),
        U.getIntAcquire(a, BASE),
        U.getLongVolatile(a, BASE),
        U.getFloatOpaque(a, BASE),
        U.getDoubleVolatile(a, BASE));
  }

  @Builds({"::getLongUnaligned", "::putIntUnaligned"})
  public static List<Object> unaligned(long bits, @Range(to = 7) int offset) {
    long[] a = {bits, ~bits, 0, 0};
    long at = BASE + offset;
    U.putLongUnaligned(a, at + 16, bits);
    U.putIntUnaligned(a, at + 9, (int) bits, true);
    U.putCharUnaligned(a, at + 5, (char) bits);
    U.putShortUnaligned(a, at + 3, (short) bits);
    return List.of(
        a,
        U.getLongUnaligned(a, at),
        U.getIntUnaligned(a, at),
        U.getShortUnaligned(a, at, true),
        U.getCharUnaligned(a, at));
  }

  public static long offHeapOrOn(long bits, boolean onHeap) {
    Object base = onHeap ? new long[2] : null;
    long offset = onHeap ? BASE : MEMORY;
    U.putLong(MEMORY + 16, bits);
    U.putLong(base, offset, U.getLong(MEMORY + 16) + 1);
    return U.getInt(base, offset + 4) + U.getAndAddLong(base, offset, 2) + U.getLong(base, offset);
  }

  public static int overlapsAField(int value) {
    Cell cell = new Cell();
    cell.number = 1;
    int before = cell.number;
    U.putByte(cell, NUMBER + 1, (byte) value);
    return before + cell.number;
  }

  @Builds({"::compareAndSetInt", "::compareAndExchangeInt", "::getAndSetInt", "::getAndAddInt"})
  public static List<Object> intAtomics(int a, int b) {
    Cell cell = new Cell();
    cell.number = a;
    return List.of(
        U.compareAndSetInt(cell, NUMBER, b, a + 1),
        U.compareAndExchangeInt(cell, NUMBER, a, b),
        U.getAndAddInt(cell, NUMBER, a),
        U.getAndSetIntAcquire(cell, NUMBER, b),
        U.getAndAddIntRelease(cell, NUMBER, -1),
        U.weakCompareAndSetIntPlain(cell, NUMBER, b, 0),
        cell.number,
        a,
        b);
  }

  @Builds({"::compareAndSetLong", "::compareAndExchangeLong", "::getAndSetLong", "::getAndAddLong"})
  public static List<Object> longAtomics(long a, long b) {
    long[] cell = {a};
    return List.of(
        U.compareAndSetLong(cell, BASE, b, a + 1),
        U.compareAndExchangeLongRelease(cell, BASE, a, b),
        U.getAndAddLong(cell, BASE, a),
        U.getAndSetLong(cell, BASE, b),
        U.getAndAddLong(cell, BASE, 1L << 40),
        cell,
        a,
        b);
  }

  public static List<Object> smallAtomics(short a, byte b) {
    long[] cell = {0x0102030405060708L};
    return List.of(
        U.getAndAddShort(cell, BASE + 2, a),
        U.getAndSetByte(cell, BASE + 5, b),
        U.compareAndSetByte(cell, BASE + 5, (byte) -1, (byte) 9),
        U.getAndAddFloat(cell, BASE, a),
        cell);
  }

  @Builds({"::compareAndSetReference", "::compareAndExchangeReference", "::getAndSetReference"})
  public static List<Object> references(Object a, Object b) {
    Cell cell = new Cell();
    U.putReference(cell, REFERENCE, a);
    List<Object> seen =
        Arrays.asList(
            U.getReference(cell, REFERENCE),
            U.compareAndSetReference(cell, REFERENCE, b, "set"),
            U.compareAndExchangeReference(cell, REFERENCE, a, b),
            U.getAndSetReference(cell, REFERENCE, null),
            U.compareAndSetReference(cell, REFERENCE, null, a),
            U.getReferenceAcquire(cell, REFERENCE));
    U.putReferenceVolatile(cell, REFERENCE, b);
    return Arrays.asList(seen, cell.reference);
  }
}
