package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the table: a method of the API, for all types of lane and all shapes.
 *
 * <p>The first operand decides the species: it is the receiver, or a static method's species. Every
 * other vector, mask or shuffle must be of that species, or else the method throws.
 *
 * @param text as the table spells it
 * @param owner the role of the classes that declare it
 * @param slots the operands, the receiver first
 * @param result the role of the result, or null if that has no species
 * @param implied the operator that the method's name stands for, if any
 * @param masked whether the last operand is the mask that another row lacks
 * @param isQuery whether it only asks about the species, and so folds to a number or a constant
 */
record Row(
    String text,
    Slot owner,
    boolean isStatic,
    List<Slot> slots,
    @Nullable Slot result,
    Target target,
    @Nullable Operator implied,
    boolean masked,
    boolean isQuery,
    Body body) {

  /** Builds what a method does. */
  interface Body {
    /**
     * Gives the result: lanes to be boxed, an object, a number, a truth value, or null for none.
     */
    @Nullable Value build(Expansion call);
  }

  /** How the species of the result follows from the operands. */
  enum Target {
    SAME,
    /** It is a further operand. */
    GIVEN,
    /** The same shape, with the lanes that a conversion or a class names. */
    NAMED_LANES,
    /** The same lanes, in the shape that an operand names. */
    NAMED_SHAPE,
    INTEGRAL_LANES,
    FLOATING_LANES,
    BYTES,
    SHORTS,
    INTS,
    LONGS,
    FLOATS,
    DOUBLES
  }

  /** Whether a method of the owner with the row's name is this one. Results may be covariant. */
  boolean matches(String descriptor, boolean staticMethod) {
    int at = staticMethod == isStatic ? 1 : -1;
    for (int i = isStatic ? 0 : 1; i < slots.size() && at >= 0; i++) {
      at = slots.get(i).match(descriptor, at);
    }
    return at >= 0 && descriptor.charAt(at) == ')';
  }

  /** The operand that is the species of the result, or -1 unless that is {@link Target#GIVEN}. */
  int givenSpecies() {
    return target == Target.GIVEN ? slots.lastIndexOf(Slot.SPECIES) : -1;
  }
}
