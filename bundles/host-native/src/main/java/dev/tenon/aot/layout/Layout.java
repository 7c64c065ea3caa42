package dev.tenon.aot.layout;

import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileField;
import dev.tenon.aot.model.Structs;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where things lie in memory. Neither an object nor an array has a header: a reference carries the
 * length and the class beside the address, and in memory it is the header file's {@code
 * tenon_array}. Fields lie as those of a C struct do, a superclass's first. A record that is one of
 * the {@link Structs} holds its parts inline.
 */
public final class Layout {
  /** The offsets of a reference's words. The address comes first, and is zero for null. */
  public static final int LENGTH = 8;

  public static final int KLASS = 12;
  public static final int REFERENCE_BYTES = 16;

  /** The address of an object that has nothing to read, as an exception has not. */
  public static final long NOWHERE = 8;

  private Layout() {}

  /** The size of a field or an element. */
  public static int bytes(Storage storage) {
    return storage == Storage.REF ? REFERENCE_BYTES : storage.bytes();
  }

  /** The size of an element of an array that is not flat. For a struct it is C's pointer. */
  public static int elementBytes(JavaClass element) {
    return Structs.of(element) == null ? bytes(element.storage()) : Long.BYTES;
  }

  public static int offset(FileField field) {
    FlatLayout struct = field.holder().flatLayout();
    if (struct != null) {
      return Objects.requireNonNull(struct.member(field)).offset();
    }
    return aligned(end(field.holder(), field), field.storage().bytes());
  }

  /** The size of an instance. It is not zero, so that each has an address of its own. */
  public static int bytes(FileClass type) {
    FlatLayout struct = type.flatLayout();
    return aligned(struct == null ? Math.max(1, end(type, null)) : struct.bytes(), Long.BYTES);
  }

  /** The fields of an instance, in the order of their offsets. */
  public static List<FileField> fields(FileClass type) {
    List<FileField> fields = new ArrayList<>();
    for (FileClass each = type; each != null; each = each.superclass()) {
      fields.addAll(0, each.fields().stream().filter(field -> !field.isStatic()).toList());
    }
    return fields;
  }

  /** Where the fields end that come before this one. */
  private static int end(FileClass type, @Nullable FileField stop) {
    int end = 0;
    for (FileField field : fields(type)) {
      if (field == stop) {
        break;
      }
      end = aligned(end, field.storage().bytes()) + bytes(field.storage());
    }
    return end;
  }

  public static int aligned(int offset, int alignment) {
    return (offset + alignment - 1) & -alignment;
  }
}
