package dev.tenon.runtime.explain;

import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.Place;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Trap;
import dev.tenon.runtime.pipeline.Recorder.Exit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A record and its traps as one array of numbers and one of texts, which take a fraction of the
 * room of their objects. Details are left out.
 *
 * <p>Numbers take seven bits to the byte. The place of an inlined call is spelt out where it first
 * occurs, and is afterwards named by its index. Texts are not copied, since that would cost more
 * than all the rest.
 */
final class Packing {
  private static final int ABSENT = 0;
  private static final int FRESH = 1;
  private static final int FIRST_INDEX = 2;

  /** A place in the same body as the one before. */
  private static final int BESIDE = 2;

  /** The share of its source file's name that an inlined method is charged. */
  private static final int FILE_NAME_BYTES = 32;

  private Packing() {}

  record Contents(CompilationRecord record, List<Exit> exits) {}

  /**
   * What is kept.
   *
   * @param weight about the bytes that it holds. A text that it shares may be counted too.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never written or compared.
  record Packed(byte[] numbers, @Nullable String[] texts, int weight) {}

  static Packed pack(CompilationRecord record, List<Exit> exits) {
    Writer out = new Writer();
    out.text(record.method());
    out.number(record.id());
    out.place(record.loop());
    out.number(record.generation());
    out.number(record.outcome().ordinal());
    out.text(record.reason());
    out.number(record.setbacks().size());
    record.setbacks().forEach(out::text);
    out.number(record.nanoseconds());
    out.number(record.stepNanoseconds().size());
    for (Map.Entry<String, Long> step : record.stepNanoseconds().entrySet()) {
      out.shared(step.getKey());
      out.number(step.getValue());
    }
    out.number(record.bytecodes());
    out.number(record.codeBytes());
    packNotes(record.notes(), out);
    out.number(record.calls().size());
    for (Call call : record.calls()) {
      out.place(call.place());
      out.text(call.callee());
      out.textBytes += call.fate() == CallRemark.Fate.INLINED ? FILE_NAME_BYTES : 0;
      out.number(call.size());
      out.number(call.fate().ordinal());
      out.text(call.reason());
      out.frequency(call.frequency());
    }
    out.number(exits.size());
    long previous = 0;
    for (Exit exit : exits) {
      out.number(exit.number() - previous);
      out.number(2L * exit.reason().ordinal() + (exit.discards() ? 1 : 0));
      out.place(exit.place());
      previous = exit.number();
    }
    return new Packed(
        Arrays.copyOf(out.bytes, out.size),
        Arrays.copyOf(out.texts, out.textCount),
        out.size + out.textBytes);
  }

  private static void packNotes(List<Note> notes, Writer out) {
    int kept = 0;
    for (int i = 0; i < notes.size(); i++) {
      kept += notes.get(i).kind() == Remark.Kind.DETAIL ? 0 : 1;
    }
    out.number(kept);
    for (Note note : notes) {
      if (note.kind() != Remark.Kind.DETAIL) {
        out.number(note.kind().ordinal());
        out.shared(note.step());
        out.place(note.place());
        out.text(note.message());
        out.frequency(note.frequency());
      }
    }
  }

  static Contents unpack(Packed packed) {
    Reader in = new Reader(packed);
    CompilationRecord record =
        new CompilationRecord(
            in.text(),
            in.integer(),
            in.placeOrNull(),
            in.integer(),
            CompilationRecord.Outcome.values()[in.integer()],
            in.text(),
            in.list(in::text),
            in.number(),
            in.times(),
            in.integer(),
            in.integer(),
            in.list(in::note),
            in.list(in::call));
    return new Contents(record, in.list(in::exit));
  }

  private static final class Writer {
    /** A string's header, and that of its array. */
    private static final int TEXT_OVERHEAD = 44;

    private static final int RECENT_SITES = 64;

    private @Nullable String[] texts = new String[256];
    private int textCount;

    /** The last text of each length, which is not weighed again. */
    private final @Nullable String[] weighed = new String[128];

    private int textBytes;

    /** Sites by a hash of their line and index, with their numbers. */
    private final @Nullable Place[] sites = new Place[RECENT_SITES];

    private final int[] siteNumbers = new int[RECENT_SITES];
    private int siteCount;
    private @Nullable Place previous;
    private byte[] bytes = new byte[2048];
    private int size;

    /** Adds one first, since -1 is common. */
    void number(long value) {
      reserve(2 * Long.BYTES);
      long rest = value + 1;
      for (; (rest & ~0x7F) != 0; rest >>>= 7) {
        bytes[size++] = (byte) (rest | 0x80);
      }
      bytes[size++] = (byte) rest;
    }

    /** The bytes of a float are reversed, since those of a round one end in zeros. */
    void frequency(double value) {
      number(Integer.toUnsignedLong(Integer.reverseBytes(Float.floatToIntBits((float) value))));
    }

    /**
     * A text that is the pipeline's, or is weighed elsewhere, as a place's method is with its call.
     */
    void shared(@Nullable String text) {
      if (textCount == texts.length) {
        texts = Arrays.copyOf(texts, 2 * textCount);
      }
      texts[textCount++] = text;
      textBytes += Integer.BYTES;
    }

    @SuppressWarnings("ReferenceEquality") // Only the same object takes no more room.
    void text(String text) {
      shared(text);
      if (weighed[text.length() % weighed.length] != text) {
        weighed[text.length() % weighed.length] = text;
        textBytes += TEXT_OVERHEAD + text.length();
      }
    }

    /** Recurses once for each inlined frame, of which there are few. */
    @SuppressWarnings("ReferenceEquality") // An equal text or site is only spelt out again.
    void place(@Nullable Place place) {
      Place last = previous;
      if (place == null) {
        number(ABSENT);
        return;
      } else if (last != null
          && last.method() == place.method()
          && last.caller() == place.caller()) {
        number(BESIDE);
      } else {
        number(FRESH);
        shared(place.method());
        shared(place.file());
        site(place.caller());
      }
      number(place.line());
      number(place.bci());
      previous = place;
    }

    @SuppressWarnings("ReferenceEquality") // As above.
    private void site(@Nullable Place site) {
      int slot = site == null ? 0 : (7 * site.line() + site.bci()) & (RECENT_SITES - 1);
      if (site == null) {
        number(ABSENT);
      } else if (sites[slot] == site) {
        number(FIRST_INDEX + siteNumbers[slot]);
      } else {
        number(FRESH);
        place(site);
        sites[slot] = site;
        siteNumbers[slot] = siteCount++;
      }
    }

    private void reserve(int more) {
      if (size + more > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * (size + more));
      }
    }
  }

  private static final class Reader {
    private final @Nullable String[] texts;
    private final List<Place> sites = new ArrayList<>();
    private @Nullable Place previous;
    private final byte[] bytes;
    private int next;
    private int nextText;
    private long lastExit;

    Reader(Packed packed) {
      bytes = packed.numbers();
      texts = packed.texts();
    }

    long number() {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        byte part = bytes[next++];
        value |= (long) (part & 0x7F) << shift;
        if (part >= 0) {
          return value - 1;
        }
      }
    }

    int integer() {
      return (int) number();
    }

    double frequency() {
      return Float.intBitsToFloat(Integer.reverseBytes(integer()));
    }

    String text() {
      return Objects.requireNonNull(textOrNull());
    }

    private @Nullable String textOrNull() {
      return texts[nextText++];
    }

    Place place() {
      return Objects.requireNonNull(placeOrNull());
    }

    @Nullable Place placeOrNull() {
      int tag = integer();
      if (tag == ABSENT) {
        return null;
      }
      Place like =
          tag == BESIDE
              ? Objects.requireNonNull(previous)
              : new Place(text(), textOrNull(), 0, 0, site());
      previous = new Place(like.method(), like.file(), integer(), integer(), like.caller());
      return previous;
    }

    private @Nullable Place site() {
      int tag = integer();
      if (tag != FRESH) {
        return tag == ABSENT ? null : sites.get(tag - FIRST_INDEX);
      }
      Place site = place();
      sites.add(site);
      return site;
    }

    <T> List<T> list(Supplier<T> element) {
      List<T> list = new ArrayList<>();
      for (int left = integer(); left > 0; left--) {
        list.add(element.get());
      }
      return list;
    }

    Map<String, Long> times() {
      Map<String, Long> times = new LinkedHashMap<>();
      for (int left = integer(); left > 0; left--) {
        times.put(text(), number());
      }
      return times;
    }

    Note note() {
      return new Note(Remark.Kind.values()[integer()], text(), placeOrNull(), text(), frequency());
    }

    Call call() {
      return new Call(
          place(), text(), integer(), CallRemark.Fate.values()[integer()], text(), frequency());
    }

    Exit exit() {
      lastExit += number();
      int code = integer();
      return new Exit(lastExit, Trap.Reason.values()[code / 2], code % 2 == 1, place());
    }
  }
}
