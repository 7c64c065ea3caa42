package dev.tenon.phase.vectorboxes;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaField;
import dev.tenon.plugin.Context;
import org.jspecify.annotations.Nullable;

/** Tells of every box that remains: its class, its place in the source, and who needs it. */
final class Remarks {
  private Remarks() {}

  static void leave(Boxes boxes, Context context) {
    for (Boxed boxed : boxes.all()) {
      Position made = boxed.origin.requiredState().position();
      if (boxed.kept != null && !boxed.isMerge() && boxed.origin.isPlaced()) {
        remark(context, boxed, made, "where it is made: " + why(boxed.kept));
      }
      for (Boxed.Rebox rebox : boxed.reboxes) {
        if (rebox.made != null && rebox.made.isPlaced()) {
          FrameState ofEscape = rebox.cause.user().state();
          Position place = ofEscape == null ? made : ofEscape.position();
          remark(context, boxed, place, "where it escapes: " + need(rebox.cause));
        }
      }
    }
  }

  private static void remark(Context context, Boxed boxed, Position place, String rest) {
    String name = boxed.type.name();
    String simple = name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    String line = place.method().sourceLine(place.bci());
    context.remark(place, simple + " at " + line + " is allocated " + rest);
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
      case INVOKE ->
          "it is passed to "
              + user.attribute(Invocation.class).method().fullName()
              + ", which is not inlined";
      case RETURN -> "it is returned";
      case FIELD_SET -> "it is stored in the field " + name(user.attribute(JavaField.class));
      case FIELD_GET -> "code of the Vector API that is not recognised reads it";
      case ARRAY_SET, CAN_STORE -> "it is stored in an array";
      case JUMP, SELECT -> "it merges with null, or with an object of another or unknown class";
      case CMP -> "it is compared by identity";
      default -> "it is an operand of " + user.op().mnemonic();
    };
  }

  private static String name(JavaField field) {
    return field.holder().name() + "::" + field.name();
  }
}
