package dev.tenon.runtime.pipeline;

import dev.tenon.explain.Place;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers, texts and places, as one array of bytes and one of texts. Immutable.
 *
 * <p>Numbers take seven bits to the byte. The place of an inlined call is spelt out where it first
 * occurs, and is afterwards named by its index. Texts are not copied, since that would cost more
 * than all the rest.
 */
final class Tape {
  private static final int ABSENT = 0;
  private static final int FRESH = 1;
  private static final int FIRST_INDEX = 2;

  /** A place in the same body as the one before. */
  private static final int BESIDE = 2;

  private final byte[] bytes;
  private final @Nullable String[] texts;
  private final int weight;

  private Tape(byte[] bytes, @Nullable String[] texts, int weight) {
    this.bytes = bytes;
    this.texts = texts;
    this.weight = weight;
  }

  /** About the bytes that it holds. */
  int weight() {
    return weight;
  }

  Reader reader() {
    return new Reader();
  }

  static final class Writer {
    /** A string's header, and that of its array. */
    private static final int TEXT_OVERHEAD = 44;

    /** What an inlined body is charged for the name of its source file, which others share. */
    private static final int FILE_NAME_BYTES = 32;

    private static final int RECENT = 64;

    private byte[] bytes = new byte[256];
    private int size;
    private @Nullable String[] texts = new String[32];
    private int textCount;
    private int textBytes;

    /** The last text of each length, which is not weighed again. */
    private final @Nullable String[] weighed = new String[RECENT];

    /** Inlined calls by a hash, with their indexes. A collision only costs room. */
    private final @Nullable Position[] sites = new Position[RECENT];

    private final int[] siteIndexes = new int[RECENT];
    private int siteCount;
    private @Nullable Position previous;

    // How much there was when the last entry ended.
    private int wholeSize;
    private int wholeTexts;
    private int wholeSites;

    /** Starts an entry with a number. One that was cut short, as by a full heap, is dropped. */
    void begin(int tag) {
      dropUnended();
      number(tag);
    }

    void end() {
      wholeSize = size;
      wholeTexts = textCount;
      wholeSites = siteCount;
    }

    private void dropUnended() {
      if (size != wholeSize) {
        size = wholeSize;
        textCount = wholeTexts;
        siteCount = wholeSites;
        previous = null;
        Arrays.fill(sites, null);
      }
    }

    /** Adds one first, since -1 is common. */
    void number(long value) {
      if (size + 2 * Long.BYTES > bytes.length) {
        bytes = Arrays.copyOf(bytes, 4 * bytes.length);
      }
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

    /** A text that is the pipeline's, or is weighed elsewhere, as a method's name with its call. */
    void shared(@Nullable String text) {
      if (textCount == texts.length) {
        texts = resized(4 * textCount);
      }
      texts[textCount++] = text;
    }

    private @Nullable String[] resized(int length) {
      @Nullable String[] copy = new String[length];
      System.arraycopy(texts, 0, copy, 0, textCount);
      return copy;
    }

    @SuppressWarnings("ReferenceEquality") // Only the same object takes no more room.
    void text(String text) {
      shared(text);
      if (weighed[text.length() % RECENT] != text) {
        weighed[text.length() % RECENT] = text;
        textBytes += TEXT_OVERHEAD + text.length();
      }
    }

    /** Recurses once for each inlined frame, as the inliner has done. Glue gets no frame. */
    @SuppressWarnings("ReferenceEquality") // An equal body is only spelt out again.
    void place(@Nullable Position position) {
      if (position == null) {
        number(ABSENT);
        return;
      }
      JavaMethod in = position.method();
      Position last = previous;
      if (last != null && last.method() == in && last.caller() == position.caller()) {
        number(BESIDE);
      } else if (position.caller() != null && in.isGlue()) {
        place(position.caller());
        return;
      } else {
        number(FRESH);
        shared(in.fullName());
        shared(in.sourceFile());
        site(position.caller());
      }
      number(in.lineNumber(position.bci()));
      number(position.bci());
      previous = position;
    }

    @SuppressWarnings("ReferenceEquality") // As above.
    private void site(@Nullable Position call) {
      int slot = call == null ? 0 : (call.bci() + 7 * call.method().codeSize()) & (RECENT - 1);
      if (call == null) {
        number(ABSENT);
      } else if (sites[slot] == call) {
        number(FIRST_INDEX + siteIndexes[slot]);
      } else {
        number(FRESH);
        place(call);
        sites[slot] = call;
        siteIndexes[slot] = siteCount++;
      }
    }

    Tape finish() {
      dropUnended();
      int weight = size + textBytes + textCount * Integer.BYTES + siteCount * FILE_NAME_BYTES;
      return new Tape(Arrays.copyOf(bytes, size), resized(textCount), weight);
    }
  }

  /** Gives back what was written, if it is asked in the same order. */
  final class Reader {
    private final List<Place> sites = new ArrayList<>();
    private @Nullable Place previous;
    private int next;
    private int nextText;

    boolean hasMore() {
      return next < bytes.length;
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
      return Objects.requireNonNull(texts[nextText++]);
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
              : new Place(text(), texts[nextText++], 0, 0, site());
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
  }
}
