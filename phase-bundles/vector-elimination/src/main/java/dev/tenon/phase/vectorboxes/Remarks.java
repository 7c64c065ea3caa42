package dev.tenon.phase.vectorboxes;

import dev.tenon.analysis.Frequencies;
import dev.tenon.analysis.internal.Leftovers;
import dev.tenon.explain.Remark;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaClass;
import dev.tenon.plugin.Context;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells of every box that remains: its class, its place in the source, and who needs it. */
final class Remarks {
  private final Function function;
  private final Context context;
  private @Nullable Frequencies frequencies;

  Remarks(Function function, Context context) {
    this.function = function;
    this.context = context;
  }

  void leave(Boxes boxes) {
    for (Boxed boxed : boxes.all()) {
      Position made = boxed.origin.requiredState().position();
      if (boxed.kept != null && !boxed.isMerge() && boxed.origin.isPlaced()) {
        remark(boxed.origin, made, "where it is made: " + why(boxed.kept));
      }
      for (Boxed.Rebox rebox : boxed.reboxes) {
        if (rebox.made != null && rebox.made.isPlaced()) {
          Position place = Objects.requireNonNullElse(rebox.cause.user().position(), made);
          remark(rebox.made, place, "where it escapes: " + need(rebox.cause));
        }
      }
    }
  }

  private void remark(Instruction box, Position place, String rest) {
    String name = box.attribute(JavaClass.class).name();
    String simple = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    String message = simple + " at " + place.method().sourceLine(place.bci()) + " is allocated ";
    frequencies = frequencies == null ? new Frequencies(function) : frequencies;
    context.remark(
        new Remark(Remark.Kind.VECTOR_BOX, place, message + rest, frequencies.of(box.block())));
  }

  private static String why(Boxed.Kept kept) {
    return switch (kept.reason()) {
      case CHEAPER -> need(kept.escape()) + ", and boxing it there would cost more";
      case NO_STATE -> need(kept.escape()) + ", and no frame state allows boxing it there";
      case OPTION -> need(kept.escape()) + ", and reboxing is switched off";
      case LOCKED -> "it is locked";
      case DEBUGGER -> "a debugger may look at it";
    };
  }

  private static String need(@Nullable Use escape) {
    if (escape == null) {
      throw new IllegalArgumentException("the box was kept for no escape");
    }
    Instruction user = escape.user();
    return switch (user.op()) {
      case FIELD_GET -> "code of the Vector API that is not recognised reads it";
      case JUMP, SELECT -> "it merges with null, or with an object of another or unknown class";
      case CMP -> "it is compared by identity";
      default ->
          Objects.requireNonNullElse(
              Leftovers.need(user), "it is an operand of " + user.op().mnemonic());
    };
  }
}
