package dev.tenon.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a value lies inline, in a flat array or in another value. A host has one for each such class.
 */
public final class FlatLayout {
  /**
   * One of the class's fields.
   *
   * @param inner the layout of the value that it holds inline, which is never null; or null if the
   *     field is a number or a reference
   */
  public record Member(JavaField field, int offset, @Nullable FlatLayout inner) {}

  /**
   * A number or a reference, at any depth.
   *
   * @param name the fields that lead to it, such as {@code from.x}
   */
  public record Leaf(String name, Storage storage, int offset) {}

  private final JavaClass type;
  private final int bytes;
  private final List<Member> members;
  private final List<Leaf> leaves;

  /** The members must be in the order of their offsets, and fit the size without overlapping. */
  public FlatLayout(JavaClass type, int bytes, List<Member> members) {
    this.type = type;
    this.bytes = bytes;
    this.members = List.copyOf(members);
    List<Leaf> found = new ArrayList<>();
    long end = 0;
    for (Member member : members) {
      JavaField field = member.field();
      FlatLayout inner = member.inner();
      if (member.offset() < end) {
        throw new IllegalArgumentException(field.name() + " overlaps the field before it");
      }
      end = (long) member.offset() + (inner == null ? field.storage().bytes() : inner.bytes);
      if (inner == null) {
        found.add(new Leaf(field.name(), field.storage(), member.offset()));
        continue;
      }
      for (Leaf leaf : inner.leaves) {
        found.add(
            new Leaf(field.name() + "." + leaf.name, leaf.storage, member.offset() + leaf.offset));
      }
    }
    if (end > bytes) {
      throw new IllegalArgumentException("the fields take more than " + bytes + " bytes");
    }
    leaves = List.copyOf(found);
  }

  /** The class whose instances lie in this way. */
  public JavaClass type() {
    return type;
  }

  /** The distance from one element of a flat array to the next. */
  public int bytes() {
    return bytes;
  }

  /** One for each of the class's instance fields. */
  public List<Member> members() {
    return members;
  }

  /** In the order of their offsets. */
  public List<Leaf> leaves() {
    return leaves;
  }

  /** The member for a field; null for a field of another class. */
  public @Nullable Member member(JavaField field) {
    for (Member member : members) {
      if (member.field().equals(field)) {
        return member;
      }
    }
    return null;
  }

  /** The leaf to which the byte at this offset belongs; null for padding. */
  public @Nullable Leaf leafAt(int offset) {
    for (Leaf leaf : leaves) {
      if (leaf.offset <= offset && offset < leaf.offset + leaf.storage.bytes()) {
        return leaf;
      }
    }
    return null;
  }
}
