package dev.tenon.ir;

import dev.tenon.model.FlatLayout;
import dev.tenon.model.Storage;
import java.util.Objects;

/**
 * What an access to a flat array touches. For a scalar that is one of the layout's leaves. A vector
 * takes the bytes as they lie, across fields, padding and elements.
 *
 * @param offset in bytes, from the start of the element that the index names
 */
public record FlatAccess(FlatLayout layout, Storage storage, int offset) {
  /** What the name of each field's alias class has in it. */
  public static final String OF_ELEMENTS = "[]::";

  /** The alias class of a scalar: {@code Segment[]::from.x}. */
  public String alias() {
    return layout.type().name()
        + OF_ELEMENTS
        + Objects.requireNonNull(layout.leafAt(offset)).name();
  }
}
