package dev.tenon.ir.text;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Type;
import dev.tenon.ir.VirtualObject;
import dev.tenon.model.HeapObject;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The lines of a function's body as they were read, before names and kinds are resolved. */
sealed interface Syntax {
  /**
   * A use of a value: a name with its sigil, a literal, or an object.
   *
   * @param stated the kind that follows a constant, if any
   */
  record Operand(Scanner.Mark at, String word, @Nullable HeapObject object, @Nullable Kind stated) {
    boolean isNamed() {
      return word.startsWith("%");
    }

    /** The kind of a constant, in a place that expects this kind or none. */
    Kind kind(@Nullable Kind expected) {
      Kind given = stated == null ? expected : stated;
      if (given != null) {
        return given;
      }
      return object != null ? Kind.REF : Objects.requireNonNull(Literals.unstatedKind(word));
    }
  }

  /** A name that is defined or used. */
  record Name(Scanner.Mark at, String word) {}

  record Typed(Name name, Type type) {}

  record Target(Name label, List<Operand> arguments, @Nullable Double probability) {}

  record Label(Name name, List<Typed> parameters) implements Syntax {}

  record State(
      Name name,
      FrameState.Mode mode,
      Position place,
      List<@Nullable Operand> slots,
      int localCount,
      int lockCount,
      @Nullable Name caller,
      List<VirtualObject> described,
      List<@Nullable Operand> entries)
      implements Syntax {}

  record Virtual(Name name, VirtualObject object) implements Syntax {}

  record Operation(
      Scanner.Mark at,
      @Nullable Name result,
      @Nullable Type type,
      Op op,
      @Nullable Object attribute,
      List<Operand> operands,
      List<Target> targets,
      @Nullable Name state)
      implements Syntax {}
}
