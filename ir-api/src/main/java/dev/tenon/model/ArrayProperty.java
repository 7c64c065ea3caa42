package dev.tenon.model;

/**
 * What two arrays of one class may differ in. An array keeps its properties for good. More may be
 * added.
 */
public enum ArrayProperty {
  /** The fields of its elements lie in the array itself. Such an array is also null-free. */
  FLAT,
  /** It holds no null, and storing one throws {@code NullPointerException}. */
  NULL_FREE
}
