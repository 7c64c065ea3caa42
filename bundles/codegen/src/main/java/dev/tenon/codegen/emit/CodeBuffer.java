package dev.tenon.codegen.emit;

import dev.tenon.code.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Little-endian machine code under construction: plain bytes with {@link Piece}s between them.
 *
 * <p>Jumps start in their shortest form and grow until all of them reach, so no offset is known
 * before {@link #finish}. Whoever needs one keeps a {@link Label}.
 */
public final class CodeBuffer {
  private byte[] bytes = new byte[256];
  private int length;
  private final ArrayList<Piece> pieces = new ArrayList<>();
  private int[] bytesBeforePiece = new int[32];
  private final ArrayList<Label> labels = new ArrayList<>();
  private @Nullable List<Note> notes;

  /** From now on, {@link #note}s are kept. */
  public void keepNotes() {
    if (notes == null) {
      notes = new ArrayList<>();
    }
  }

  /** Whether notes are kept. If not, do not spend time on their text. */
  public boolean keepsNotes() {
    return notes != null;
  }

  /**
   * Says what comes next: as a rule an instruction, as an assembler would spell it.
   *
   * @param text is asked once labels have their offsets
   */
  public void note(Supplier<String> text) {
    if (notes != null) {
      notes.add(new Note(here(), text));
    }
  }

  /** Says something else in place of the last note, as when the caller knows what is patched in. */
  public void amendNote(Supplier<String> text) {
    if (notes != null) {
      notes.add(new Note(notes.removeLast().label, text));
    }
  }

  /** The notes, once the code is finished. */
  List<Site> notes() {
    return notes == null ? List.of() : notes.stream().map(Note::resolve).toList();
  }

  /** Appends the low 8 bits of {@code value}. */
  public void int8(int value) {
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    bytes[length++] = (byte) value;
  }

  /** Appends the low 16 bits of {@code value}. */
  public void int16(int value) {
    int8(value);
    int8(value >> 8);
  }

  /** Appends four bytes. */
  public void int32(int value) {
    int16(value);
    int16(value >> 16);
  }

  /** Appends eight bytes. */
  public void int64(long value) {
    int32((int) value);
    int32((int) (value >> 32));
  }

  /** Appends a piece. */
  public void add(Piece piece) {
    if (pieces.size() == bytesBeforePiece.length) {
      bytesBeforePiece = Arrays.copyOf(bytesBeforePiece, 2 * pieces.size());
    }
    bytesBeforePiece[pieces.size()] = length;
    pieces.add(piece);
  }

  /** Appends the four bytes of {@code to - from}. */
  public void distance32(Label from, Label to) {
    add(new Distance(from, to));
  }

  /** Places {@code label} at the present end of the code. */
  public void bind(Label label) {
    if (label.isBound()) {
      throw new IllegalStateException("a label is bound twice");
    }
    label.bytesBefore = length;
    label.piecesBefore = pieces.size();
    labels.add(label);
  }

  /** A new label at the present end of the code. */
  public Label here() {
    Label label = new Label();
    bind(label);
    return label;
  }

  /** Settles the size of every piece and the offset of every label, and returns the code. */
  public byte[] finish() {
    int[] pieceBytesBefore = new int[pieces.size() + 1];
    do {
      layOut(pieceBytesBefore);
    } while (growPieces(pieceBytesBefore));

    CodeBuffer out = new CodeBuffer();
    out.bytes = new byte[length + pieceBytesBefore[pieces.size()]];
    int copied = 0;
    for (int i = 0; i < pieces.size(); i++) {
      out.append(bytes, copied, bytesBeforePiece[i]);
      copied = bytesBeforePiece[i];
      pieces.get(i).write(out, out.length);
      if (out.length != copied + pieceBytesBefore[i + 1]) {
        throw new IllegalStateException("a piece wrote another size than it announced");
      }
    }
    out.append(bytes, copied, length);
    return out.bytes;
  }

  private void layOut(int[] pieceBytesBefore) {
    for (int i = 0; i < pieces.size(); i++) {
      int offset = bytesBeforePiece[i] + pieceBytesBefore[i];
      pieceBytesBefore[i + 1] = pieceBytesBefore[i] + pieces.get(i).size(offset);
    }
    for (int i = 0; i < labels.size(); i++) {
      Label label = labels.get(i);
      label.offset = label.bytesBefore + pieceBytesBefore[label.piecesBefore];
    }
  }

  private boolean growPieces(int[] pieceBytesBefore) {
    boolean grown = false;
    for (int i = 0; i < pieces.size(); i++) {
      grown |= pieces.get(i).grow(bytesBeforePiece[i] + pieceBytesBefore[i]);
    }
    return grown;
  }

  private void append(byte[] source, int from, int to) {
    System.arraycopy(source, from, bytes, length, to - from);
    length += to - from;
  }

  private record Note(Label label, Supplier<String> text) {
    Site resolve() {
      return new Site.Note(label.offset(), text.get());
    }
  }

  private record Distance(Label from, Label to) implements Piece {
    @Override
    public int size(int offset) {
      return Integer.BYTES;
    }

    @Override
    public void write(CodeBuffer out, int offset) {
      out.int32(to.offset() - from.offset());
    }
  }
}
