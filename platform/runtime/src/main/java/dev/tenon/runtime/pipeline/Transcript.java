package dev.tenon.runtime.pipeline;

import dev.tenon.code.TrapSite;
import dev.tenon.explain.CallRemark;
import dev.tenon.explain.CompilationRecord.Call;
import dev.tenon.explain.CompilationRecord.Note;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Trap;
import dev.tenon.model.JavaMethod;
import dev.tenon.runtime.pipeline.Recorder.Exit;
import java.lang.ref.WeakReference;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one attempt at a compilation has told, put on a {@link Tape} as it came. It holds no
 * classes, and takes a fraction of the room of the objects, which are made only when somebody reads
 * a view. Any thread may do that.
 */
public final class Transcript {
  private static final int NOTE = 0;
  private static final int CALL = 1;
  private static final int EXIT = 2;
  private static final int TIME = 3;

  private record Contents(
      List<Note> notes, List<Call> calls, List<Exit> exits, Map<String, Long> times) {}

  private final Tape tape;
  private final long firstExit;
  private final long lastExit;
  private volatile @Nullable WeakReference<Contents> contents;

  /** Takes it down, on one thread. */
  static final class Writer {
    private final Tape.Writer out = new Tape.Writer();
    private long firstExit = 1;
    private long lastExit;

    void note(String step, Remark remark) {
      out.begin(NOTE);
      out.number(remark.kind().ordinal());
      out.shared(step);
      out.place(remark.position());
      out.text(remark.message());
      out.frequency(remark.frequency());
      out.end();
    }

    /** Inlined glue is left out. The calls in it seem to stand where it was called. */
    void call(CallRemark call) {
      JavaMethod callee = call.callee();
      if (callee.isGlue() && call.fate() == CallRemark.Fate.INLINED) {
        return;
      }
      out.begin(CALL);
      out.place(call.position());
      out.text(callee.fullName());
      out.number(callee.codeSize());
      out.number(call.fate().ordinal());
      out.text(call.reason());
      out.frequency(call.frequency());
      out.end();
    }

    /** Traps come in the order of their numbers. */
    void exit(TrapSite site) {
      out.begin(EXIT);
      out.number(site.number() - lastExit);
      out.number(2L * site.trap().reason().ordinal() + (site.trap().speculation() == null ? 0 : 1));
      out.place(site.position());
      out.end();
      firstExit = lastExit == 0 ? site.number() : firstExit;
      lastExit = site.number();
    }

    void time(String step, long nanoseconds) {
      out.begin(TIME);
      out.shared(step);
      out.number(nanoseconds);
      out.end();
    }

    /** All that it has taken down so far. */
    Transcript finish() {
      return new Transcript(out.finish(), firstExit, lastExit);
    }
  }

  private Transcript(Tape tape, long firstExit, long lastExit) {
    this.tape = tape;
    this.firstExit = firstExit;
    this.lastExit = lastExit;
  }

  /** The transcript of which a list is a view; an empty one for any other list. */
  public static Transcript behind(List<?> list) {
    return list instanceof View<?> view ? view.transcript : new Writer().finish();
  }

  /** About the bytes that it holds. A text that it shares may be counted too. */
  public int weight() {
    return tape.weight();
  }

  /** The traps of the code, by their numbers. */
  public List<Exit> exits() {
    return contents().exits;
  }

  /** Whether a trap's number lies between the first and the last of its own. */
  public boolean spans(long trap) {
    return trap >= firstExit && trap <= lastExit;
  }

  List<Note> notes() {
    return new View<>(this, all -> all.notes);
  }

  List<Call> calls() {
    return new View<>(this, all -> all.calls);
  }

  Map<String, Long> times() {
    return new AbstractMap<>() {
      @Override
      public Set<Map.Entry<String, Long>> entrySet() {
        return Collections.unmodifiableMap(contents().times).entrySet();
      }
    };
  }

  private Contents contents() {
    WeakReference<Contents> reference = contents;
    Contents known = reference == null ? null : reference.get();
    if (known == null) {
      known = read(tape.reader());
      contents = new WeakReference<>(known);
    }
    return known;
  }

  private static Contents read(Tape.Reader in) {
    Contents all =
        new Contents(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new LinkedHashMap<>());
    long lastExit = 0;
    while (in.hasMore()) {
      switch (in.integer()) {
        case NOTE -> all.notes.add(readNote(in));
        case CALL -> all.calls.add(readCall(in));
        case EXIT -> {
          lastExit += in.number();
          int code = in.integer();
          all.exits.add(
              new Exit(lastExit, Trap.Reason.values()[code / 2], code % 2 == 1, in.place()));
        }
        default -> all.times.merge(in.text(), in.number(), Long::sum);
      }
    }
    return all;
  }

  private static Note readNote(Tape.Reader in) {
    Remark.Kind kind = Remark.Kind.values()[in.integer()];
    return new Note(kind, in.text(), in.placeOrNull(), in.text(), in.frequency());
  }

  private static Call readCall(Tape.Reader in) {
    return new Call(
        in.place(),
        in.text(),
        in.integer(),
        CallRemark.Fate.values()[in.integer()],
        in.text(),
        in.frequency());
  }

  private static final class View<T> extends AbstractList<T> {
    private final Transcript transcript;
    private final Function<Contents, List<T>> part;

    View(Transcript transcript, Function<Contents, List<T>> part) {
      this.transcript = transcript;
      this.part = part;
    }

    @Override
    public T get(int index) {
      return part.apply(transcript.contents()).get(index);
    }

    @Override
    public int size() {
      return part.apply(transcript.contents()).size();
    }
  }
}
