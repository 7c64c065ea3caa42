package dev.tenon.phase.intrinsics;

import static dev.tenon.phase.intrinsics.Elements.BYTES;
import static dev.tenon.phase.intrinsics.Elements.CHARS;
import static dev.tenon.phase.intrinsics.Elements.UTF16;

import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;

/** The loops behind {@code String} and the charsets, over Latin-1 bytes and UTF-16 chars. */
final class StringIntrinsics {
  private static final String NARROW = "java.lang.StringLatin1";
  private static final String WIDE = "java.lang.StringUTF16";
  private static final String CODING = "java.lang.StringCoding";
  private static final String ISO_ENCODER = "sun.nio.cs.ISO_8859_1$Encoder";
  private static final int LAST_ASCII = 0x7f;
  private static final int LAST_LATIN1 = 0xff;
  private static final Access CHAR = Access.plain(Storage.CHAR, 0, Access.ANY);
  private static final Type INDEX_OR_NONE = Type.range(Kind.I32, -1, Integer.MAX_VALUE - 1);

  /** A search that could compare more pairs than this is left to code that has safepoints. */
  private static final long MOST_COMPARISONS = 1L << 30;

  private StringIntrinsics() {}

  static void addTo(Table table) {
    table.add(
        NARROW,
        "equals",
        "([B[B)Z",
        Routine.EQUAL,
        call -> {
          BulkIntrinsics.passAlike(call, BYTES, call.present(0), call.present(1));
          return call.run();
        });
    table.add(
        NARROW,
        "compareTo",
        "([B[B)I",
        Routine.COMPARE_BYTES,
        call -> compare(call, BYTES, 0, BYTES, 1));
    table.add(
        WIDE,
        "compareTo",
        "([B[B)I",
        Routine.COMPARE_CHARS,
        call -> compare(call, UTF16, 0, UTF16, 1));
    Routine mixed = Routine.COMPARE_BYTES_TO_CHARS;
    table.add(
        NARROW, "compareToUTF16", "([B[B)I", mixed, call -> compare(call, BYTES, 0, UTF16, 1));
    table.add(
        WIDE,
        "compareToLatin1",
        "([B[B)I",
        mixed,
        call -> call.builder.op(Op.NEG, compare(call, BYTES, 1, UTF16, 0)));

    table.add(NARROW, "indexOfChar", "([BIII)I", Routine.FIND_BYTE, call -> find(call, BYTES));
    table.add(WIDE, "indexOfChar", "([BIII)I", Routine.FIND_CHAR, call -> find(call, UTF16));
    addSearches(table, NARROW, "indexOf", Routine.SEARCH_BYTES, BYTES, BYTES);
    addSearches(table, WIDE, "indexOf", Routine.SEARCH_CHARS, UTF16, UTF16);
    addSearches(table, WIDE, "indexOfLatin1", Routine.SEARCH_CHARS_FOR_BYTES, UTF16, BYTES);
    table.add(
        CODING,
        "countPositives",
        "([BII)I",
        Routine.COUNT_POSITIVES,
        StringIntrinsics::countPositives);

    addCompression(table, WIDE, "compress", CHARS, LAST_LATIN1);
    addCompression(table, WIDE, "compress", UTF16, LAST_LATIN1);
    addCompression(table, ISO_ENCODER, "implEncodeISOArray", CHARS, LAST_LATIN1);
    addCompression(table, CODING, "implEncodeISOArray", UTF16, LAST_LATIN1);
    addCompression(table, CODING, "implEncodeAsciiArray", CHARS, LAST_ASCII);
    table.add(
        NARROW,
        "inflate",
        "([BI[CII)V",
        Routine.INFLATE,
        call -> transfer(call, BYTES, CHARS).run());
    table.add(
        NARROW,
        "inflate",
        "([BI[BII)V",
        Routine.INFLATE,
        call -> transfer(call, BYTES, UTF16).run());
    table.add(WIDE, "getChars", "([BII[CI)V", Routine.COPY_CHARS, StringIntrinsics::getChars);
    table.add(WIDE, "toBytes", "([CII)[B", Routine.COPY_CHARS, StringIntrinsics::toBytes);

    Intrinsic accessChar = (site, _) -> accessChar(site);
    table.add(WIDE, "getChar", "([BI)C", accessChar);
    table.add(WIDE, "putChar", "([BII)V", accessChar);
  }

  private static void addSearches(
      Table table, String holder, String name, Routine routine, Elements text, Elements part) {
    table.add(holder, name, "([B[B)I", routine, call -> searchAll(call, text, part));
    table.add(holder, name, "([BI[BII)I", routine, call -> searchFrom(call, text, part));
  }

  private static void addCompression(
      Table table, String holder, String name, Elements source, int greatest) {
    table.add(
        holder,
        name,
        source.in("([TI[BII)I"),
        Routine.COMPRESS,
        call -> transfer(call, source, BYTES).pass(call.builder.i32(greatest)).run(Type.LENGTH));
  }

  /** If one is a prefix of the other, the lengths decide. */
  private static Value compare(
      RoutineCall call, Elements left, int leftIndex, Elements right, int rightIndex) {
    Value first = call.present(leftIndex);
    Value second = call.present(rightIndex);
    Value firstCount = call.count(left, first);
    Value secondCount = call.count(right, second);
    return call.whole(left, first)
        .whole(right, second)
        .pass(call.builder.op(Op.MIN, firstCount, secondCount))
        .pass(call.builder.op(Op.SUB, firstCount, secondCount))
        .run();
  }

  /** (value, character, from, to). Among bytes, only the character's low bits count. */
  private static Value find(RoutineCall call, Elements elements) {
    Builder builder = call.builder;
    Value wanted = call.argument(1);
    Value from = call.argument(2);
    Value count = builder.op(Op.SUB, call.argument(3), from);
    Value none = builder.i32(-1);
    call.range(elements, call.argument(0), from, count);
    if (elements == UTF16) {
      call.returnIf(
          builder.compare(Condition.UGT, wanted, Character.MAX_VALUE), Builder.RARE, none);
    }
    Value before = call.pass(count, wanted).run(Type.LENGTH);
    call.returnIf(builder.compare(Condition.EQ, before, count), 0.4, none);
    return builder.refine(builder.op(Op.ADD, from, before), Type.INDEX);
  }

  /** (text, part) */
  private static Value searchAll(RoutineCall call, Elements text, Elements part) {
    Value whole = call.present(0);
    Value wanted = call.present(1);
    Value zero = call.builder.i32(0);
    Value partCount = call.count(part, wanted);
    call.returnIf(call.builder.compare(Condition.EQ, partCount, 0), 0.01, zero);
    Value count = call.count(text, whole);
    return search(call.whole(text, whole).pass(count).whole(part, wanted), count, partCount);
  }

  /** (text, its end, part, its length, from) */
  private static Value searchFrom(RoutineCall call, Elements text, Elements part) {
    Builder builder = call.builder;
    Value from = call.argument(4);
    Value count = builder.op(Op.SUB, call.argument(1), from);
    Value partCount = call.argument(3);
    call.require(Condition.GT, partCount, 0)
        .range(text, call.argument(0), from, count)
        .pass(count)
        .prefix(part, call.argument(2), partCount);
    Value index = search(call, count, partCount);
    call.returnIf(builder.compare(Condition.LT, index, 0), 0.4, builder.i32(-1));
    return builder.refine(builder.op(Op.ADD, from, index), Type.INDEX);
  }

  private static Value search(RoutineCall call, Value count, Value partCount) {
    Builder builder = call.builder;
    Value pairs = builder.op(Op.MUL, builder.op(Op.ZEXT, count), builder.op(Op.ZEXT, partCount));
    return call.require(Condition.LE, pairs, MOST_COMPARISONS).pass(partCount).run(INDEX_OR_NONE);
  }

  private static Value countPositives(RoutineCall call) {
    Value count = call.argument(2);
    return call.range(BYTES, call.argument(0), call.argument(1), count)
        .pass(count)
        .run(Type.LENGTH);
  }

  /** (source, its start, target, its start, count) */
  private static RoutineCall transfer(RoutineCall call, Elements source, Elements target) {
    if (source.held == target.held) {
      call.require(Condition.NE, call.argument(0), call.argument(2));
    }
    Value count = call.argument(4);
    return call.range(source, call.argument(0), call.argument(1), count)
        .range(target, call.argument(2), call.argument(3), count)
        .pass(count);
  }

  /** (value, from, to, target, its start) */
  private static Value getChars(RoutineCall call) {
    Value count = call.builder.op(Op.SUB, call.argument(2), call.argument(1));
    return call.range(UTF16, call.argument(0), call.argument(1), count)
        .range(CHARS, call.argument(3), call.argument(4), count)
        .pass(count)
        .run();
  }

  /** (chars, start, count). The library has its own error for a string that is too long. */
  private static Value toBytes(RoutineCall call) {
    Value count = call.argument(2);
    call.range(CHARS, call.argument(0), call.argument(1), count)
        .require(Condition.LT, count, Integer.MAX_VALUE / 2);
    Value length = call.builder.refine(call.builder.op(Op.SHL, count, 1), Type.LENGTH);
    JavaClass type = Sites.compilation(call.site).wellKnown("byte").array();
    Value bytes = ArrayIntrinsics.allocate(call.site, type, length);
    return call.whole(UTF16, bytes).pass(count).runAndGive(bytes);
  }

  /** Reads or writes a char of a byte array. The library's callers have checked the index. */
  private static boolean accessChar(CallSite site) {
    if (Sites.compilation(site).arrayBase(Storage.BYTE) < 0) {
      return false;
    }
    Builder builder = site.builder();
    Value array = site.argument(0);
    Value offset = RoutineCall.offset(site, UTF16, site.argument(1));
    if (site.method().result() == Storage.VOID) {
      builder.opWith(Op.UNSAFE_SET, CHAR, array, offset, site.argument(2));
      return Sites.give(site, null);
    }
    return Sites.give(
        site, builder.emit(Op.UNSAFE_GET, Type.of(Storage.CHAR), CHAR, null, array, offset));
  }
}
