package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a tracked object is at one point. Immutable. */
final class Contents {
  private static final Value[] NO_ENTRIES = {};

  final Form form;

  /** How many locks on it have been left out. Only a virtual object has any. */
  final int locks;

  private final Value[] entries;
  private final @Nullable Value reference;
  private final @Nullable Value flag;
  private final @Nullable Block since;

  private Contents(
      Form form,
      Value[] entries,
      int locks,
      @Nullable Value reference,
      @Nullable Value flag,
      @Nullable Block since) {
    this.form = form;
    this.entries = entries;
    this.locks = locks;
    this.reference = reference;
    this.flag = flag;
    this.since = since;
  }

  /** Its entries may be the names of other tracked objects. */
  static Contents virtual(Value[] entries, int locks, Block since) {
    return new Contents(Form.VIRTUAL, entries, locks, null, null, since);
  }

  /**
   * The entries count if the flag is one. One that names an object is right in any case. That
   * object is not {@link Form#VIRTUAL}, and its own entries name none.
   */
  static Contents either(Value flag, Value reference, Value[] entries, Block since) {
    return new Contents(Form.EITHER, entries, 0, reference, flag, since);
  }

  static Contents real(Value reference) {
    return new Contents(Form.REAL, NO_ENTRIES, 0, reference, null, null);
  }

  int size() {
    return entries.length;
  }

  Value entry(int index) {
    return entries[index];
  }

  Value reference() {
    return Objects.requireNonNull(reference);
  }

  Value flag() {
    return Objects.requireNonNull(flag);
  }

  /** The block of the allocation or merge that gave it its first entries. */
  Block since() {
    return Objects.requireNonNull(since);
  }

  Contents with(int index, Value value) {
    Value[] changed = entries.clone();
    changed[index] = value;
    return virtual(changed, locks, since());
  }

  Contents withLocks(int count) {
    return virtual(entries, count, since());
  }
}
