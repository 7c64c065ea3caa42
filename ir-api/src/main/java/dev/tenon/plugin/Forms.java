package dev.tenon.plugin;

import dev.tenon.ir.Compression;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.model.Storage;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The forms in which a target takes the ops that it {@linkplain Target#supports supports}. The
 * phase {@code reshaping} brings a function into them. By default every form of the IR will do.
 */
@ConsumerType
public interface Forms {
  /** All the defaults. */
  Forms ANY = new Forms() {};

  /** Whether {@code cmp} takes the unsigned conditions on {@code I32} or {@code I64}. */
  default boolean comparesUnsigned(Kind kind) {
    return true;
  }

  /** Whether such a comparison, or its negation, may also be the condition of a {@code select}. */
  default boolean selectsOnUnsigned(Kind kind) {
    return comparesUnsigned(kind);
  }

  /**
   * Whether a memory op has an address mode. Each must have the one with no index and no offset.
   *
   * @param indexed false if the index is the constant zero. A scaled index comes as one {@code shl}
   *     by a constant, which selection may fold or compute.
   */
  default boolean hasAddress(Op op, Storage storage, boolean indexed, int offset) {
    return true;
  }

  /** Whether a load or store with no index can decompress its base for nothing. */
  default boolean takesNarrowBase(Compression compression) {
    return false;
  }

  /**
   * Whether a result overwrites an operand: the first of a binary op, and the last of a {@code
   * select}.
   */
  default boolean isTwoAddress() {
    return false;
  }

  /** What the machine does with vectors. By default it has none. */
  default VectorUnit vectors() {
    return VectorUnit.NONE;
  }

  /** Whether two branches cost less than one branch on two combined truth values. */
  default boolean branchesCheaply() {
    return true;
  }
}
