package dev.tenon.phase.vectorapi;

import java.util.List;

/** What a method of the API takes or gives, as the table spells it and as a descriptor does. */
enum Slot {
  VECTOR("Vector", api("Vector")),
  MASK("Mask", api("VectorMask")),
  SHUFFLE("Shuffle", api("VectorShuffle")),
  SPECIES("Species", api("VectorSpecies")),
  UNARY("Unary", api("VectorOperators$Unary")),
  BINARY("Binary", api("VectorOperators$Binary")),
  TERNARY("Ternary", api("VectorOperators$Ternary")),
  ASSOCIATIVE("Associative", api("VectorOperators$Associative")),
  COMPARISON("Comparison", api("VectorOperators$Comparison")),
  TEST("Test", api("VectorOperators$Test")),
  CONVERSION("Conversion", api("VectorOperators$Conversion")),
  SHAPE("Shape", api("VectorShape")),
  /** The value of a lane: of the lane's own type, or a long that must fit it. */
  SCALAR("Scalar", ""),
  /** An array of any primitive type. */
  ARRAY("Array", "["),
  INT("int", "I"),
  LONG("long", "J"),
  BOOLEAN("boolean", "Z"),
  OBJECT("Object", "Ljava/lang/Object;"),
  CLASS("Class", "Ljava/lang/Class;"),
  SEGMENT("Segment", "Ljava/lang/foreign/MemorySegment;"),
  ORDER("Order", "Ljava/nio/ByteOrder;");

  /** The slots that hold something of a species, in the order of their ordinals. */
  static final List<Slot> ROLES = List.of(VECTOR, MASK, SHUFFLE, SPECIES);

  private final String word;
  private final String descriptor;

  Slot(String word, String descriptor) {
    this.word = word;
    this.descriptor = descriptor;
  }

  private static String api(String name) {
    return "Ljdk/incubator/vector/" + name + ";";
  }

  static Slot named(String word) {
    for (Slot slot : values()) {
      if (slot.word.equals(word)) {
        return slot;
      }
    }
    throw new IllegalArgumentException("no slot is called " + word);
  }

  /** Whether it is an object with lanes: a vector, a mask or a shuffle. */
  boolean isBox() {
    return this == VECTOR || this == MASK || this == SHUFFLE;
  }

  boolean isOperator() {
    return compareTo(UNARY) >= 0 && compareTo(TEST) <= 0;
  }

  /** Where the next parameter starts in a method's descriptor, or -1 if this one does not fit. */
  int match(String method, int start) {
    if (!method.startsWith(descriptor, start)) {
      return -1;
    }
    int end = start + descriptor.length();
    if (this == SCALAR || this == ARRAY) {
      return "ZBCSIJFD".indexOf(method.charAt(end)) < 0 ? -1 : end + 1;
    }
    return end;
  }
}
