package dev.tenon.aot.layout;

import dev.tenon.aot.model.ConstantObject;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileField;
import dev.tenon.elf.ObjectBuilder;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.KernelLinkage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bytes of a constant object or array, and the other constants that they refer to. */
public final class Image {
  /** The size from which a table is aligned for the widest vectors. */
  private static final int LARGE = 64;

  private final ClassIds ids;
  private final ByteBuffer bytes;
  private final List<ObjectBuilder.Pointer> pointers = new ArrayList<>();
  private final List<ConstantObject> parts = new ArrayList<>();
  private final ConstantObject constant;

  /**
   * Lays a constant out.
   *
   * @param read the fields that the program reads. The others are left zero, since what they lead
   *     to could be much of this JVM's heap.
   */
  public Image(ConstantObject constant, Set<FileField> read, ClassIds ids) {
    this.constant = constant;
    this.ids = ids;
    FileClass element = constant.type().component();
    int scale = element == null ? 0 : Layout.elementBytes(element);
    int size =
        element == null
            ? Layout.bytes(constant.type())
            : Math.multiplyExact(constant.length(), scale);
    bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; element != null && i < constant.length(); i++) {
      Object literal = constant.constantElement(i);
      if (element.flatLayout() != null && literal instanceof ConstantObject part) {
        point(i * scale, part);
      } else {
        put(i * scale, element.storage(), literal);
      }
    }
    FlatLayout struct = constant.type().flatLayout();
    if (struct != null) {
      putStruct(0, struct, constant);
      return;
    }
    for (FileField field : Layout.fields(constant.type())) {
      if (read.contains(field)) {
        put(Layout.offset(field), field.storage(), field.constantValue(constant));
      }
    }
  }

  public List<ConstantObject> parts() {
    return parts;
  }

  public void addTo(ObjectBuilder object) {
    int alignment = bytes.capacity() >= LARGE ? LARGE : Long.BYTES;
    object.data(constant.name(), bytes.array(), alignment, pointers);
  }

  /** The same for kernels, if it has no parts: their files are loaded with no relocation. */
  public KernelLinkage.Table table() {
    return new KernelLinkage.Table(constant.name(), bytes.array(), Long.BYTES);
  }

  private void putStruct(int start, FlatLayout struct, ConstantObject object) {
    for (FlatLayout.Member member : struct.members()) {
      Object literal = member.field().constantValue(object);
      FlatLayout inner = member.inner();
      if (inner == null) {
        put(start + member.offset(), member.field().storage(), literal);
      } else if (literal instanceof ConstantObject part) {
        putStruct(start + member.offset(), inner, part);
      } else {
        throw Declined.explained(
            "null in a struct",
            "%s has null for %s, which a struct cannot hold"
                .formatted(constant.description(), member.field()));
      }
    }
  }

  private void point(int offset, ConstantObject part) {
    parts.add(part);
    pointers.add(new ObjectBuilder.Pointer(offset, part.name(), 0));
  }

  private void put(int offset, Storage storage, @Nullable Object literal) {
    if (literal instanceof ConstantObject part) {
      point(offset, part);
      bytes.putInt(offset + Layout.LENGTH, Math.max(part.length(), 0));
      bytes.putInt(offset + Layout.KLASS, ids.of(part.type()));
    } else if (literal instanceof Number number) {
      switch (storage) {
        case BOOLEAN, BYTE -> bytes.put(offset, number.byteValue());
        case CHAR, SHORT -> bytes.putShort(offset, number.shortValue());
        case INT -> bytes.putInt(offset, number.intValue());
        case LONG -> bytes.putLong(offset, number.longValue());
        case FLOAT -> bytes.putFloat(offset, number.floatValue());
        default -> bytes.putDouble(offset, number.doubleValue());
      }
    }
  }
}
