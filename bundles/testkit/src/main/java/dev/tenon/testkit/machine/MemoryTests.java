package dev.tenon.testkit.machine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Kind;
import dev.tenon.model.Storage;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the code for accesses, atomics, narrow references, tables and spills. */
public abstract class MemoryTests {
  private static final long PATTERN = 0x8182_8384_8586_8788L;

  private final List<Runner> runners;

  protected MemoryTests(List<Runner> runners) {
    this.runners = runners;
  }

  @AfterEach
  void finish() {
    runners.forEach(Runner::finish);
  }

  /** Asserts what a body returns, and what it makes of the words at {@code %p}. */
  protected final void check(String body, long[] before, long result, long... after) {
    for (Runner runner : runners) {
      runner.run(
          "func @f(%p: i64) -> i64 {\n" + body + "\n}",
          List.of(before),
          (_, actual, words) -> {
            assertEquals(result, actual, body);
            assertArrayEquals(after.length == 0 ? before : after, words, body);
          });
    }
  }

  @Test
  void narrowLoadsExtendAndCompareAsInts() {
    narrowLoad("boolean", 136);
    narrowLoad("byte", -120);
    narrowLoad("char", 34696);
    narrowLoad("short", -30840);
    narrowLoad("int", -2054781048);
  }

  private void narrowLoad(String storage, int value) {
    String load = "%v = load." + storage + " %p, 0\n";
    long[] words = {PATTERN};
    check(load + "%r = zext %v\nreturn %r", words, Integer.toUnsignedLong(value));
    check(load + "%r = sext %v\nreturn %r", words, value);
    for (int mask : new int[] {0xFF, 0xFFFF}) {
      check(load + "%m = and %v, " + mask + "\n%r = zext %m\nreturn %r", words, value & mask);
    }
    for (int other : new int[] {value - 1, value, value + 1, 0, -1, 127, 255, 65_535, 65_536}) {
      String tail = " %v, " + other + "\n%r = select %c, 1:i64, 0:i64\nreturn %r";
      check(load + "%c = cmp.lt" + tail, words, value < other ? 1 : 0);
      check(load + "%c = cmp.eq" + tail, words, value == other ? 1 : 0);
      check(load + "%c = cmp.ult" + tail, words, Integer.compareUnsigned(value, other) >>> 31);
    }
  }

  @Test
  void narrowStoresLeaveTheirNeighboursAlone() {
    narrowStore("byte", 8);
    narrowStore("char", 16);
    narrowStore("short", 16);
    narrowStore("int", 32);
  }

  private void narrowStore(String storage, int bits) {
    long mask = (1L << bits) - 1;
    long[] words = {PATTERN};
    String store = "store." + storage + " %p, 0, ";
    check(store + "0x11223344\nreturn 0", words, 0, (PATTERN & ~mask) | (0x11223344 & mask));
    String update = "%v = load." + storage + " %p, 0\n%w = add %v, -137\n" + store + "%w\nreturn 0";
    check(update, words, 0, (PATTERN & ~mask) | ((PATTERN - 137) & mask));
  }

  @Test
  void aLoadIsNotMovedBelowAStore() {
    check(
        """
        %v = load.long %p, 0
        %w = load.long %p, 8
        store.long %p, 0, 100
        %r = sub %w, %v
        return %r\
        """,
        new long[] {1, 10}, 9, 100, 10);
  }

  @Test
  void aNegativeIndexKeepsItsSign() {
    check(
        """
        %i = load.int %p, 0
        %l = sext %i
        %j = add %l, 1
        %s = shl %j, 3
        %r = load.long[offset 24] %p, %s
        return %r\
        """,
        new long[] {-3, 42, 0, 0}, 42);
  }

  @Test
  void atomicsGiveWhatTheyFound() {
    long[] words = {5};
    check("%r = cas.long %p, 0, 5, 6\nreturn %r", words, 5, 6);
    check("%r = cas.long %p, 0, 4, 6\nreturn %r", words, 5);
    check("%r = swap.long %p, 0, 7\nreturn %r", words, 5, 7);
    check("%v = fetch_add.int %p, 0, -6\n%r = zext %v\nreturn %r", words, 5, 0xFFFF_FFFFL);
    check("store.long[volatile] %p, 0, 8\nfence.volatile\nspin_wait\nreturn 1", words, 1, 8);
  }

  @Test
  void everyOrderingAndAddressServesAnAtomic() {
    for (String ordering : List.of("opaque", "acquire", "release", "volatile")) {
      for (String place :
          List.of(
              "offset 8] %p, 0",
              "offset 0] %p, %i", "offset -5000] %p, 5008", "offset 5001] %p, -4993")) {
        String load = "%i = load.long %p, 0\n";
        String access = "[" + ordering + ", " + place;
        long[] words = {8, 5};
        check(load + "%r = cas.long" + access + ", 5, 0\nreturn %r", words, 5, 8, 0);
        check(load + "%r = cas.long" + access + ", %i, %i\nreturn %r", words, 5);
        check(load + "%r = swap.long" + access + ", %i\nreturn %r", words, 5, 8, 8);
        check(load + "%r = fetch_add.long" + access + ", %i\nreturn %r", words, 5, 8, 13);
        check(
            load + "%v = cas.int" + access + ", 5, -1\n%r = zext %v\nreturn %r",
            words,
            5,
            8,
            0xFFFF_FFFFL);
      }
    }
  }

  @Test
  void volatileAccessesMoveWhatPlainOnesDo() {
    for (String storage :
        List.of("boolean", "byte", "char", "short", "int", "long", "float", "double")) {
      Storage type = Storage.valueOf(storage.toUpperCase(Locale.ROOT));
      long stored = PATTERN & (-1L >>> (Long.SIZE - Byte.SIZE * type.bytes()));
      long loaded =
          type == Storage.BYTE
              ? (byte) stored & 0xFFFF_FFFFL
              : type == Storage.SHORT ? (short) stored & 0xFFFF_FFFFL : stored;
      String copy =
          "%r = load.STORAGE[volatile] %p, 0\nstore.STORAGE[offset 8, volatile] %p, 0, %r\n";
      check(
          copy.replace("STORAGE", storage) + Samples.giveBack(Kind.of(type)),
          new long[] {PATTERN, 0},
          loaded,
          PATTERN,
          stored);
    }
  }

  @Test
  void aCompareAndSwapThatIsFusedWithItsTestHappensOnce() {
    testedSwap(5, 1, 6);
    testedSwap(4, 0, 5);
  }

  private void testedSwap(long expected, long success, long after) {
    long[] words = {5, expected};
    String swap = "%x = load.long %p, 8\n%found = cas.long %p, 0, %x, 6\n%c = cmp.eq %x, %found\n";
    for (String use :
        List.of(
            "branch %c, yes, no\nyes:\nreturn 1\nno:\nreturn 0",
            "%b = from_bool %c\n%r = zext %b\nreturn %r",
            "%r = select %c, 1:i64, 0:i64\nreturn %r",
            "%b = from_bool %c\n%r = zext %b\nbranch %c, yes, no\nyes:\nreturn %r\nno:\nreturn %r",
            "%b = from_bool %c\n%r = zext %b\nkeep_alive %x\nreturn %r")) {
      check(swap + use, words, success, after, expected);
    }
  }

  @Test
  void theUpperHalfOfATruncatedLongIsIgnored() {
    long[] words = {0x7_0000_0005L, 0};
    String cut = "%v = load.long %p, 0\nkeep_alive %v\n%t = trunc %v\n";
    check(cut + "%c = cmp.eq %t, 5\n%r = select %c, 1:i64, 0:i64\nreturn %r", words, 1);
    check(cut + "%m = or %t, 2\n%r = zext %m\nreturn %r", words, 7);
    check(cut + "%n = sext16 %t\n%r = zext %n\nreturn %r", words, 5);
    check(cut + "store.int %p, 8, %t\nreturn 0", words, 0, words[0], 5);
  }

  @Test
  void aShiftedLongIsZeroOnlyIfAllItsHighBitsAre() {
    shiftedLong(0x3fffff, 22, 1);
    shiftedLong(0x400000, 22, 0);
    shiftedLong(0x100000000L, 31, 0);
    shiftedLong(0x7fffffff, 31, 1);
  }

  private void shiftedLong(long value, int distance, long zero) {
    String test = "\n%c = cmp.eq %h, 0\n%r = select %c, 1:i64, 0:i64\nreturn %r";
    check("%v = load.long %p, 0\n%h = ushr %v, " + distance + test, new long[] {value}, zero);
  }

  @Test
  void narrowReferencesComeBackAndNullStaysNull() {
    narrowReference(0, 0);
    narrowReference(0, 3);
    narrowReference(0, 4);
    narrowReference(0x7000000000L, 0);
    narrowReference(0x7000000000L, 3);
  }

  private void narrowReference(long base, int shift) {
    String body =
        """
        %n = load.narrow %p, 0
        %o = decompress[base BASE, shift SHIFT] %n
        %m = compress[base BASE, shift SHIFT] %o
        store.narrow %p, 8, %m
        %r = address_of %o
        return %r\
        """
            .replace("BASE", Long.toString(base))
            .replace("SHIFT", Integer.toString(shift));
    long narrow = 0xF000_0001L;
    check(body, new long[] {narrow, 0}, base + (narrow << shift), narrow, narrow);
    check(body, new long[] {0, 1}, 0, 0, 0);
  }

  @Test
  void frameAreasDoNotOverlap() {
    check(
        """
        %a = frame_address[first, bytes 16]
        %b = frame_address[second, bytes 8]
        store.long %a, 8, 3
        store.long %b, 0, 4
        store.long %a, 0, 5
        %x = load.long %a, 8
        %y = load.long %b, 0
        %r = mul %x, %y
        return %r\
        """,
        new long[1], 12);
  }

  @Test
  void aTableTakesTheEdgeWithItsIndex() {
    table(0, 10);
    table(1, 20);
    table(2, 10);
    table(3, 30);
  }

  private void table(long index, long result) {
    check(
        """
        %i = load.int %p, 0
        table %i, ten, done(20), ten, done(30)
        ten:
        return 10
        done(%r: i64):
        return %r\
        """,
        new long[] {index}, result);
  }

  @Test
  void moreValuesThanRegistersSurviveTheirSpills() {
    spills(Kind.I32, "int", "sub");
    spills(Kind.I64, "long", "sub");
    spills(Kind.F32, "float", "fsub");
    spills(Kind.F64, "double", "fsub");
  }

  private void spills(Kind kind, String storage, String subtract) {
    long[] words = new long[40];
    StringBuilder loads = new StringBuilder();
    StringBuilder sums = new StringBuilder("%s0 = " + Samples.load(kind, 0) + "\n");
    long total = 0;
    for (int i = 1; i < words.length; i++) {
      words[i] = encode(kind, i * 3L);
      total -= i * 3L;
      loads.append("%%v%d = %s\n".formatted(i, Samples.load(kind, i)));
      String name = i + 1 < words.length ? "s" + i : "r";
      sums.append("%%%s = %s %%s%d, %%v%d\n".formatted(name, subtract, i - 1, i));
    }
    String barrier = "store." + storage + " %p, 0, 0\n";
    long result = Samples.givenBack(kind, encode(kind, total));
    check(loads + barrier + sums + Samples.giveBack(kind), words, result);
  }

  private static long encode(Kind kind, long number) {
    return switch (kind) {
      case F32 -> Samples.bits((float) number);
      case F64 -> Samples.bits((double) number);
      default -> number;
    };
  }
}
