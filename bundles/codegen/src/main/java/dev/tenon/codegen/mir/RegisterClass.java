package dev.tenon.codegen.mir;

/** A set of interchangeable registers. Vectors share the floating-point registers. */
public enum RegisterClass {
  GENERAL,
  FLOAT
}
