package dev.tenon.codegen.emit;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Safepoint;
import dev.tenon.code.Site;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One {@link MachineCode} under construction. It is laid out as the main path, then the paths that
 * were put out of line, then constants and jump tables.
 */
public final class Assembly {
  /** A site whose offsets are not known yet. */
  private interface PendingSite {
    Site resolve();
  }

  // The frequent sites and paths are records: C1's code makes a lambda by a call into the VM.

  private record PendingCall(Label start, Label end, Callee callee, @Nullable Safepoint safepoint)
      implements PendingSite {
    @Override
    public Site resolve() {
      return new Site.Call(start.offset(), end.offset() - start.offset(), callee, safepoint);
    }
  }

  private record PendingMark(Label at, String name) implements PendingSite {
    @Override
    public Site resolve() {
      return new Site.Mark(at.offset(), name);
    }
  }

  private record Path(Label start, @Nullable Instruction owner, Runnable code) {}

  private static final class Literal {
    final long[] words;
    final Label label = new Label();

    Literal(long[] words) {
      this.words = words;
    }
  }

  private record Table(List<Label> targets, Label label) {}

  private static final int MOST_ALIGNMENT = 32;

  private static final Comparator<Site> SITE_ORDER =
      (first, second) -> Long.compare(rank(first), rank(second));

  private final CodeBuffer code = new CodeBuffer();
  private final ArrayList<PendingSite> sites = new ArrayList<>();
  private final ArrayDeque<Path> outOfLine = new ArrayDeque<>();
  private final List<Literal> literals = new ArrayList<>();
  private final List<Table> tables = new ArrayList<>();
  private int vectorBytes;
  private boolean located;
  private @Nullable Instruction source;

  /** Where instructions go. */
  public CodeBuffer code() {
    return code;
  }

  /** From now on, keeps what a listing needs: notes, and where the code comes from. */
  public void list() {
    locate();
    code.keepNotes();
  }

  /** From now on, keeps where the code comes from. */
  public void locate() {
    located = true;
  }

  /** Says for which instruction of the IR the next code is, if for any. */
  void comesFrom(@Nullable Instruction instruction) {
    if (located && instruction != source) {
      source = instruction;
      Label here = code.here();
      sites.add(
          () ->
              instruction == null
                  ? new Site.Source(here.offset(), null, Site.Source.NO_VALUE)
                  : new Site.Source(here.offset(), instruction.position(), instruction.id()));
    }
  }

  /** Has {@code path} write its code after the main path, and returns where that will start. */
  public Label outOfLine(Runnable path) {
    Label start = new Label();
    outOfLine.add(new Path(start, source, path));
    return start;
  }

  /** The place of a number, zero-extended to 8 or 16 bytes and aligned to that size. */
  public Label literal(long bits, int bytes) {
    return literal(Arrays.copyOf(new long[] {bits}, bytes / Long.BYTES));
  }

  /**
   * The place of a power of two of words, the lowest first. Counting from the start of the code,
   * they are aligned to their size, up to that of a vector. The array is kept.
   */
  public Label literal(long[] words) {
    for (Literal literal : literals) {
      if (Arrays.equals(literal.words, words)) {
        return literal.label;
      }
    }
    literals.add(new Literal(words));
    return literals.getLast().label;
  }

  /** Records that the code keeps vectors of this size in registers. */
  public void holdVectors(int bytes) {
    vectorBytes = Math.max(vectorBytes, bytes);
  }

  /** See {@link MachineCode#vectorBytes}. */
  public int vectorBytes() {
    return vectorBytes;
  }

  /** The place of a table with four bytes for each target: its distance from the table. */
  public Label table(List<Label> targets) {
    tables.add(new Table(targets, new Label()));
    return tables.getLast().label;
  }

  /** Names the place of the next instruction. */
  public void mark(String name) {
    sites.add(new PendingMark(code.here(), name));
  }

  /** Records that the code from {@code start} to here calls, or jumps to, the callee. */
  public void called(Label start, Callee callee, @Nullable Safepoint safepoint) {
    sites.add(new PendingCall(start, code.here(), callee, safepoint));
  }

  /** Records where the code goes on if the call that ends here throws. */
  public void handledAt(Label handler) {
    Label here = code.here();
    sites.add(() -> new Site.Handler(here.offset(), handler.offset()));
  }

  /** Records that the next instruction is a poll. */
  public void poll(Safepoint safepoint) {
    Label here = code.here();
    sites.add(() -> new Site.Poll(here.offset(), safepoint));
  }

  /** Records where the code goes on if the next instruction faults. */
  public void fault(Label continuation, Safepoint safepoint) {
    Label here = code.here();
    sites.add(() -> new Site.Fault(here.offset(), continuation.offset(), safepoint));
  }

  /** Records that the next instruction's immediate is a reference to an object. */
  public void reference(Constant constant) {
    Label here = code.here();
    sites.add(() -> new Site.Reference(here.offset(), constant));
  }

  /** Records a {@link Site.Relocation} of the bytes that start {@code distance} from here. */
  public void relocate(int distance, int type, String symbol, long addend) {
    Label here = code.here();
    sites.add(() -> new Site.Relocation(here.offset() + distance, type, symbol, addend));
  }

  /** Records what an unwinder finds from here on: see {@link Site.Unwind}. */
  public void unwind(int frameBytes, Map<Integer, Integer> saved) {
    Label here = code.here();
    Map<Integer, Integer> copy = Map.copyOf(saved);
    sites.add(() -> new Site.Unwind(here.offset(), frameBytes, copy));
  }

  /** Writes all that was put off, and lays the code out. */
  public MachineCode finish(int frameSize, Map<FrameArea, Integer> areas) {
    while (!outOfLine.isEmpty()) {
      Path path = outOfLine.remove();
      comesFrom(path.owner);
      code.bind(path.start);
      path.code.run();
    }
    comesFrom(null);
    if (!literals.isEmpty() || !tables.isEmpty()) {
      code.note(() -> "constants and jump tables");
    }
    for (int bytes = MOST_ALIGNMENT; bytes >= Long.BYTES; bytes /= 2) {
      writeLiterals(bytes);
    }
    for (Table table : tables) {
      code.add(new Zeros(Integer.BYTES));
      code.bind(table.label);
      for (Label target : table.targets) {
        code.distance32(table.label, target);
      }
    }
    byte[] bytes = code.finish();
    List<Site> resolved = new ArrayList<>(sites.size());
    for (PendingSite site : sites) {
      resolved.add(site.resolve());
    }
    resolved.addAll(code.notes());
    resolved.sort(SITE_ORDER);
    return new MachineCode(bytes, frameSize, resolved, areas, vectorBytes);
  }

  private void writeLiterals(int bytes) {
    for (Literal literal : literals) {
      if (Math.min(literal.words.length * Long.BYTES, MOST_ALIGNMENT) == bytes) {
        code.add(new Zeros(bytes));
        code.bind(literal.label);
        for (long word : literal.words) {
          code.int64(word);
        }
      }
    }
  }

  private static long rank(Site site) {
    return 2L * site.offset() + (site instanceof Site.Mark ? 0 : 1);
  }

  /** Padding before data. */
  private record Zeros(int alignment) implements Piece {
    @Override
    public int size(int offset) {
      return -offset & (alignment - 1);
    }

    @Override
    public void write(CodeBuffer out, int offset) {
      for (int left = size(offset); left > 0; left--) {
        out.int8(0);
      }
    }
  }
}
