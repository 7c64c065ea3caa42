package dev.tenon.model;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An object that exists at compile time, or in a frame state a {@link dev.tenon.ir.VirtualObject}.
 * Never the null reference.
 */
@ProviderType
public interface HeapObject {
  /** Its exact class. */
  JavaClass type();

  /** A name for dumps, unique within the compilation. */
  String name();

  /** Its length if it is an array, else -1. */
  int length();

  /** The literal that this array's element will hold for good, or null if it may still change. */
  @Nullable Object constantElement(int index);

  /** What this array's element holds just now, which is no more than a hint; or null. */
  default @Nullable Object peekElement(int index) {
    return null;
  }

  /** The class that this {@code java.lang.Class} stands for; null for any other object. */
  @Nullable JavaClass mirrored();

  /**
   * For a method handle, the method that {@code invokeBasic} enters. For a member name, the method
   * that {@code linkToStatic} and its siblings call. Otherwise, or if not linked yet, null.
   */
  @Nullable JavaMethod invocationTarget();
}
