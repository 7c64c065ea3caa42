package dev.tenon.platform;

import dev.tenon.count.Counter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one counter. They are arrays on the heap, which the code holds as constants, so they
 * need no freeing. Any thread may read while code adds to them.
 *
 * <p>Code cannot make a weak reference. When it claims a row for a class, it leaves the class in
 * {@link #newClasses}, and the next reader takes it from there.
 */
public final class Counts {
  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
  private static final VarHandle CLASS = MethodHandles.arrayElementVarHandle(Object[].class);

  /** Keeps a row from the next class that the host knows by the same word. */
  private static final long UNLOADED = -1;

  /**
   * How often one class was seen.
   *
   * @param type null if it has been unloaded
   */
  public record Seen(String name, @Nullable Class<?> type, long count) {}

  private record Row(String name, WeakReference<Class<?>> type) {}

  private final Counter counter;
  private final int line;
  private final long[] cells;
  private final @Nullable Object[] newClasses;
  private final AtomicReferenceArray<@Nullable Row> rows;

  Counts(Counter counter, int line) {
    int rowCount = counter.kind() == Counter.Kind.TYPES ? Counter.CLASS_ROWS : 0;
    this.counter = counter;
    this.line = line;
    this.cells = new long[counter.size() + rowCount];
    this.newClasses = new Object[rowCount];
    this.rows = new AtomicReferenceArray<>(rowCount);
  }

  public Counter counter() {
    return counter;
  }

  /** Its source line; negative if the class does not say. */
  public int line() {
    return line;
  }

  /** The very array that code adds to. */
  public long[] cells() {
    return cells;
  }

  /** The very array in which code leaves the class of a row that it has claimed. */
  public @Nullable Object[] newClasses() {
    return newClasses;
  }

  public long get(int cell) {
    return (long) CELL.getVolatile(cells, cell);
  }

  public long total() {
    long total = 0;
    for (int cell = 0; cell < counter.size(); cell++) {
      total += get(cell);
    }
    return total;
  }

  /** The classes that have rows, the most frequent first. */
  public List<Seen> classes() {
    releaseClasses();
    List<Seen> seen = new ArrayList<>();
    for (int i = 0; i < rows.length(); i++) {
      Row row = rows.get(i);
      if (row != null) {
        seen.add(new Seen(row.name, row.type.get(), get(i)));
      }
    }
    seen.sort(Comparator.comparingLong(Seen::count).reversed());
    return seen;
  }

  void releaseClasses() {
    for (int i = 0; i < rows.length(); i++) {
      if ((Object) CLASS.getVolatile(newClasses, i) instanceof Class<?> type) {
        rows.set(i, new Row(type.getTypeName(), new WeakReference<>(type)));
        CLASS.setVolatile(newClasses, i, (Object) null);
      }
      Row row = rows.get(i);
      if (row != null && row.type.refersTo(null)) {
        CELL.setVolatile(cells, Counter.CLASS_WORDS + i, UNLOADED);
      }
    }
  }
}
