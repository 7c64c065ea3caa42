package dev.tenon.interpreter;

import dev.tenon.ir.Access;
import org.osgi.annotation.versioning.ProviderType;

/** Memory as {@code load} and {@code store} see it. A base is an object, null or a raw address. */
@ProviderType
public interface Memory {
  /** Reads at the base plus the index plus the access's offset. */
  Datum load(Access access, Datum base, long index);

  /** Writes where {@link #load} would read. */
  void store(Access access, Datum base, long index, Datum value);
}
