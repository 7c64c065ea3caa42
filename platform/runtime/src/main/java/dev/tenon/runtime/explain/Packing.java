package dev.tenon.runtime.explain;

import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CompilationRecord;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.Place;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Trap;
import dev.tenon.runtime.pipeline.Recorder.Exit;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A record and its traps as bytes, which take a fraction of the room of their objects. Details are
 * left out. The bytes never leave the process.
 *
 * <p>Numbers take seven bits to the byte. A text or a place is spelt out where it first occurs, and
 * is afterwards named by its index.
 */
final class Packing {
  private static final int ABSENT = 0;
  private static final int FRESH = 1;
  private static final int FIRST_INDEX = 2;

  private Packing() {}

  record Contents(CompilationRecord record, List<Exit> exits) {}

  static byte[] pack(CompilationRecord record, List<Exit> exits) {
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
      out.text(step.getKey());
      out.number(step.getValue());
    }
    out.number(record.bytecodes());
    out.number(record.codeBytes());
    packNotes(record.notes(), out);
    out.number(record.calls().size());
    for (Call call : record.calls()) {
      out.place(call.place());
      out.text(call.callee());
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
    return Arrays.copyOf(out.bytes, out.size);
  }

  private static void packNotes(List<Note> notes, Writer out) {
    List<Note> kept = new ArrayList<>(notes);
    kept.removeIf(note -> note.kind() == Remark.Kind.DETAIL);
    out.number(kept.size());
    for (Note note : kept) {
      out.number(note.kind().ordinal());
      out.text(note.step());
      out.place(note.place());
      out.text(note.message());
      out.frequency(note.frequency());
    }
  }

  static Contents unpack(byte[] bytes) {
    Reader in = new Reader(bytes);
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
    private final Map<String, Integer> texts = new HashMap<>(128);
    private final IdentityHashMap<Place, Integer> places = new IdentityHashMap<>(64);
    private byte[] bytes = new byte[4096];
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

    void text(@Nullable String text) {
      Integer known = text == null ? null : texts.putIfAbsent(text, texts.size());
      number(text == null ? ABSENT : known == null ? FRESH : FIRST_INDEX + known);
      if (text != null && known == null) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        number(encoded.length);
        reserve(encoded.length);
        System.arraycopy(encoded, 0, bytes, size, encoded.length);
        size += encoded.length;
      }
    }

    /** Recurses once for each inlined frame, of which there are few. */
    void place(@Nullable Place place) {
      Integer known = place == null ? null : places.get(place);
      number(place == null ? ABSENT : known == null ? FRESH : FIRST_INDEX + known);
      if (place != null && known == null) {
        text(place.method());
        text(place.file());
        number(place.line());
        number(place.bci());
        place(place.caller());
        places.put(place, places.size());
      }
    }

    private void reserve(int more) {
      if (size + more > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * (size + more));
      }
    }
  }

  private static final class Reader {
    private final List<String> texts = new ArrayList<>();
    private final List<Place> places = new ArrayList<>();
    private final byte[] bytes;
    private int next;
    private long lastExit;

    Reader(byte[] bytes) {
      this.bytes = bytes;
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
      int tag = integer();
      if (tag != FRESH) {
        return tag == ABSENT ? null : texts.get(tag - FIRST_INDEX);
      }
      int length = integer();
      texts.add(new String(bytes, next, length, StandardCharsets.UTF_8));
      next += length;
      return texts.getLast();
    }

    Place place() {
      return Objects.requireNonNull(placeOrNull());
    }

    @Nullable Place placeOrNull() {
      int tag = integer();
      if (tag != FRESH) {
        return tag == ABSENT ? null : places.get(tag - FIRST_INDEX);
      }
      Place place = new Place(text(), textOrNull(), integer(), integer(), placeOrNull());
      places.add(place);
      return place;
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
