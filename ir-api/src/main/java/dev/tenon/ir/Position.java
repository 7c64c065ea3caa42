package dev.tenon.ir;

import dev.tenon.model.JavaMethod;
import org.jspecify.annotations.Nullable;

/** A bytecode index, with the chain of inlined calls that leads to it. */
public record Position(JavaMethod method, int bci, @Nullable Position caller) {

  // Spelt out because generated record methods are slow to link and slow in C1's code.
  @Override
  public boolean equals(@Nullable Object object) {
    Position mine = this;
    Position theirs = object instanceof Position other ? other : null;
    while (mine != theirs) {
      if (mine == null
          || theirs == null
          || mine.bci != theirs.bci
          || !mine.method.equals(theirs.method)) {
        return false;
      }
      mine = mine.caller;
      theirs = theirs.caller;
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (Position each = this; each != null; each = each.caller) {
      hash = hash * 8191 + each.bci + 1;
    }
    return hash;
  }

  @Override
  public String toString() {
    return method.fullName() + "@" + bci;
  }
}
