package dev.tenon.phase.values;

import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The objects that become one at a merge: one, or a plain reference, from each path. */
final class Group {
  /** Its place among the merge's groups. */
  final int index;

  /** By path, in {@link Path#canonical} form. */
  final Value[] members;

  final Form form;
  final Origin origin;
  final int locks;

  /** By entry: the group of the objects that it holds, or null if it holds plain values. */
  final @Nullable Group[] inner;

  /**
   * The object that it is after the merge. One that some value refers to throughout stays itself.
   */
  @Nullable Tracked result;

  /** Whether a group that is {@link Form#EITHER} has it as an entry. */
  boolean isHeld;

  Group(int index, Value[] members, Form form, Origin origin, int locks) {
    this.index = index;
    this.members = members;
    this.form = form;
    this.origin = origin;
    this.locks = locks;
    this.inner = new Group[form == Form.REAL ? 0 : origin.shape().size()];
  }

  boolean holdsAny() {
    for (Group entry : inner) {
      if (entry != null) {
        return true;
      }
    }
    return false;
  }

  Tracked result() {
    return Objects.requireNonNull(result);
  }
}
