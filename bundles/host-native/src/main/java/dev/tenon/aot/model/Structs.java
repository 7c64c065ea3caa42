package dev.tenon.aot.model;

import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records that are C structs: those whose components are numbers, or other such records. */
public final class Structs {
  /** Records that nest can be large with few lines. */
  private static final int MOST_BYTES = 4096;

  private Structs() {}

  /** The layout of a type that is such a record; else null. */
  public static @Nullable FlatLayout of(@Nullable JavaClass type) {
    return type instanceof FileClass known ? known.flatLayout() : null;
  }

  /** The layout of the elements, if the type is an array of such records; else null. */
  public static @Nullable FlatLayout ofElements(@Nullable JavaClass type) {
    return type == null ? null : of(type.component());
  }

  /** As C does: each member is aligned as its widest scalar is, and so is the size. */
  static @Nullable FlatLayout layOut(FileClass record) {
    List<FlatLayout.Member> members = new ArrayList<>();
    int end = 0;
    int widest = 1;
    for (FileField field : record.fields().stream().filter(each -> !each.isStatic()).toList()) {
      FlatLayout inner = of(field.type());
      if (inner == null && field.storage() == Storage.REF) {
        return null;
      }
      int alignment = inner == null ? field.storage().bytes() : alignment(inner);
      int offset = Math.ceilDiv(end, alignment) * alignment;
      members.add(new FlatLayout.Member(field, offset, inner));
      end = offset + (inner == null ? field.storage().bytes() : inner.bytes());
      widest = Math.max(widest, alignment);
    }
    return members.isEmpty() || end > MOST_BYTES
        ? null
        : new FlatLayout(record, Math.ceilDiv(end, widest) * widest, members);
  }

  private static int alignment(FlatLayout layout) {
    return layout.leaves().stream().mapToInt(leaf -> leaf.storage().bytes()).max().orElseThrow();
  }
}
