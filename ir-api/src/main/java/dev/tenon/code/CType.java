package dev.tenon.code;

import dev.tenon.model.Storage;
import java.util.List;

/**
 * The type of a C function's parameter: a scalar, or a struct that is passed by value.
 *
 * @param members the scalars in it, those of nested structs too, in the order of their offsets.
 *     Each is aligned to its size. A pointer is a {@link Storage#REF}.
 */
public record CType(int bytes, List<Member> members) {
  /** A scalar at a distance from the start of the parameter. */
  public record Member(int offset, Storage storage) {
    /** Whether it is a {@code float} or a {@code double}. */
    public boolean isFloat() {
      return storage == Storage.FLOAT || storage == Storage.DOUBLE;
    }
  }

  public CType {
    members = List.copyOf(members);
  }

  /** A scalar. It is passed as a struct with that one member would be. */
  public static CType of(Storage scalar) {
    return new CType(scalar.bytes(), List.of(new Member(0, scalar)));
  }

  /** How many words of eight bytes it takes. */
  public int words() {
    return Math.ceilDiv(bytes, Long.BYTES);
  }
}
