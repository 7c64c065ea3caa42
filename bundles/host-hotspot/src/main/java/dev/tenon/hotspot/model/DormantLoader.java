package dev.tenon.hotspot.model;

/** A class loader whose classes are compiled, but must not run. */
public interface DormantLoader {
  /** Whether the constant pool of one of its classes has a dynamic constant. */
  boolean hasDynamicConstant(String className);
}
