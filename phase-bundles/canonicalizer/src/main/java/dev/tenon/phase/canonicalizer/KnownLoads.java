package dev.tenon.phase.canonicalizer;

import dev.tenon.analysis.Places;
import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaField;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of the fields and array elements that were last read or written, along forward paths.
 *
 * <p>No two objects are assumed to differ. A write forgets that field of every object, or the
 * elements of every array of that storage; any other write or ordering forgets everything. Nothing
 * is known at a loop's header, so each iteration reads anew.
 */
final class KnownLoads {
  private static final int MOST_ENTRIES = 32;
  private static final Entry[] NOTHING = {};

  /**
   * A place and its value.
   *
   * @param key a field, or an array's storage
   */
  private record Entry(Object key, @Nullable Value object, @Nullable Value index, Value value) {
    boolean isAt(Object otherKey, @Nullable Value otherObject, @Nullable Value otherIndex) {
      return object == otherObject && index == otherIndex && key.equals(otherKey);
    }

    boolean isSame(Entry other) {
      return value == other.value && isAt(other.key, other.object, other.index);
    }
  }

  private final Entry[] @Nullable [] leaving;
  private final Entry[] entries = new Entry[MOST_ENTRIES];
  private int count;

  KnownLoads(Function function) {
    leaving = new Entry[function.blockCount()][];
  }

  /** Starts with what all the predecessors agree on. */
  void enter(Block block) {
    count = 0;
    for (int p = 0; p < block.predecessorCount(); p++) {
      Entry[] known = leaving[block.predecessor(p).source().id()];
      if (known == null) {
        count = 0;
      } else if (p == 0) {
        count = known.length;
        System.arraycopy(known, 0, entries, 0, count);
      } else {
        keepOnly(known);
      }
    }
  }

  private void keepOnly(Entry[] others) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      for (Entry other : others) {
        if (other.isSame(entries[i])) {
          entries[kept++] = other;
          break;
        }
      }
    }
    count = kept;
  }

  void leave(Block block) {
    leaving[block.id()] = count == 0 ? NOTHING : Arrays.copyOf(entries, count);
  }

  /** Takes note of any instruction, and gives its result if it is a read of something known. */
  @Nullable Value visit(Instruction at) {
    Op op = at.op();
    boolean element = op == Op.ARRAY_GET || op == Op.ARRAY_SET;
    boolean field = op == Op.FIELD_GET || op == Op.FIELD_SET;
    if (!Places.isPlainAccess(at)) {
      if (at.effect() == Effect.WRITES) {
        count = 0;
      }
      return null;
    }
    Object key = at.attribute(Object.class);
    boolean isStatic = field && at.attribute(JavaField.class).isStatic();
    Value object = isStatic ? null : at.operand(0).unrefined();
    Value index = element ? at.operand(1).unrefined() : null;
    if (op == Op.FIELD_GET || op == Op.ARRAY_GET) {
      for (int i = 0; i < count; i++) {
        Entry entry = entries[i];
        if (entry.isAt(key, object, index)) {
          return entry.value().current();
        }
      }
      add(new Entry(key, object, index, at));
      return null;
    }
    forget(key, index);
    // A narrower store keeps only some of the value's bits.
    if (Op.storage(key).bytes() >= Integer.BYTES) {
      add(new Entry(key, object, index, at.operand(at.operandCount() - 1)));
    }
    return null;
  }

  private void forget(Object key, @Nullable Value index) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      Entry entry = entries[i];
      boolean elsewhere =
          index instanceof Constant && entry.index() instanceof Constant && entry.index() != index;
      if (!entry.key().equals(key) || elsewhere) {
        entries[kept++] = entry;
      }
    }
    count = kept;
  }

  private void add(Entry entry) {
    if (count == MOST_ENTRIES) {
      System.arraycopy(entries, 1, entries, 0, --count);
    }
    entries[count++] = entry;
  }
}
