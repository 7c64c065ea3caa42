package dev.tenon.explain;

import org.jspecify.annotations.Nullable;

/**
 * A position as text, with the chain of inlined calls that leads to it.
 *
 * @param method the full name, {@code package.Class::method(descriptor)}
 * @param file the source file's name without a directory, or null if the class does not say
 * @param line negative if the class does not say
 * @param caller null in the compiled method itself
 */
public record Place(
    String method, @Nullable String file, int line, int bci, @Nullable Place caller) {

  /** The binary name of the method's class. */
  public String className() {
    return method.substring(0, Math.max(0, method.indexOf("::")));
  }

  /** The place in the compiled method itself that leads here. */
  public Place outermost() {
    Place outer = this;
    while (outer.caller != null) {
      outer = outer.caller;
    }
    return outer;
  }

  /** {@code String.java:1555}, or else the method and the bytecode index. */
  @Override
  public String toString() {
    return file == null || line < 0 ? method + "@" + bci : file + ":" + line;
  }
}
