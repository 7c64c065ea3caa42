package dev.tenon.interpreter;

import dev.tenon.ir.Access;

/** Memory as {@code load} and {@code store} see it. A base is an object, null or a raw address. */
public interface Memory {
  Datum load(Access access, Datum base, long index);

  void store(Access access, Datum base, long index, Datum value);
}
