package dev.tenon.aot.c;

import dev.tenon.aot.layout.Layout;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.aot.model.Structs;
import dev.tenon.code.CType;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of a root as C sees it. A primitive is one, and an array is two: its address and
 * its length. A record is one, and so is an array of records. The address for a result comes last.
 */
public final class Signature {
  /**
   * A parameter in C.
   *
   * @param spelling its type, with the space or the star that comes before a name
   * @param name what to call it, which may not be valid in C
   * @param struct the record that it is, points to or is an array of. The spelling has {@code %s}
   *     for that one's name.
   */
  public record Part(String spelling, String name, CType type, @Nullable FlatLayout struct) {
    Part(String spelling, String name, CType type) {
      this(spelling, name, type, null);
    }
  }

  private static final CType POINTER = CType.of(Storage.REF);

  private static final CType ARRAY =
      new CType(
          Layout.REFERENCE_BYTES,
          List.of(
              new CType.Member(0, Storage.REF),
              new CType.Member(Layout.LENGTH, Storage.INT),
              new CType.Member(Layout.KLASS, Storage.INT)));

  private final List<Part> parts = new ArrayList<>();
  private final int[] firstParts;
  private @Nullable String objection;

  public Signature(FileMethod method) {
    firstParts = new int[method.parameters().size()];
    for (int i = 0; i < firstParts.length; i++) {
      firstParts[i] = parts.size();
      addParameter(
          Objects.requireNonNullElse(method.parameterName(i), "arg" + i), method.parameterType(i));
    }
    addResult(method.resultType());
  }

  private void addParameter(String name, @Nullable FileClass type) {
    FileClass element = type == null ? null : type.component();
    FlatLayout struct = Structs.of(type);
    if (struct != null) {
      List<CType.Member> members =
          struct.leaves().stream()
              .map(leaf -> new CType.Member(leaf.offset(), leaf.storage()))
              .toList();
      parts.add(new Part("struct %s ", name, new CType(struct.bytes(), members), struct));
    } else if (Structs.of(element) != null) {
      parts.add(new Part("tenon_array ", name, ARRAY, Structs.of(element)));
    } else if (type != null && type.storage() != Storage.REF) {
      parts.add(new Part(spelling(type.storage()) + " ", name, CType.of(type.storage())));
    } else if (element != null && element.holdsOnlyPrimitives()) {
      parts.add(new Part(spelling(element.storage()) + " *", name, POINTER));
      parts.add(new Part("int32_t ", name + "_length", CType.of(Storage.INT)));
    } else {
      object("C cannot pass its parameter of type ", type);
    }
  }

  private void addResult(@Nullable FileClass type) {
    if (Structs.of(type) != null) {
      parts.add(new Part("struct %s *", "result", POINTER, Structs.of(type)));
    } else if (type == null || type.storage() == Storage.REF) {
      object("C cannot take its result of type ", type);
    } else if (type.storage() != Storage.VOID) {
      parts.add(new Part(spelling(type.storage()) + " *", "result", POINTER));
    }
  }

  private void object(String complaint, @Nullable FileClass type) {
    if (objection == null) {
      objection =
          type == null
              ? "a class in its signature is not on the class path"
              : complaint + type + ", which needs a JVM" + hint(type);
    }
  }

  private static String hint(FileClass type) {
    FileClass element = Objects.requireNonNullElse(type.component(), type);
    return element.javaClass().isRecord() && element.flatLayout() == null
        ? "; a record is a struct only if it has from 1 to 4096 bytes of numbers and other structs"
        : "";
  }

  /** The C type of a value in such storage. */
  public static String spelling(Storage storage) {
    return switch (storage) {
      case BOOLEAN -> "bool";
      case BYTE -> "int8_t";
      case CHAR -> "uint16_t";
      case SHORT -> "int16_t";
      case INT -> "int32_t";
      case LONG -> "int64_t";
      case FLOAT -> "float";
      case DOUBLE -> "double";
      default -> "tenon_array";
    };
  }

  /** Why C cannot call the method, or null if it can. */
  public @Nullable String objection() {
    return objection;
  }

  public List<Part> parts() {
    return parts;
  }

  /** The index of the first part of a Java parameter. */
  public int firstPartOf(int parameter) {
    return firstParts[parameter];
  }
}
