package dev.tenon.ir.text;

import dev.tenon.ir.Access;
import dev.tenon.ir.Callee;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Extension;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes an op's attribute: a word after a dot for the variant of the op, and the rest in brackets,
 * less what has its default. {@link AttributeParser} is its inverse.
 */
final class AttributePrinter {
  private final DeclarationPrinter declared;
  private final @Nullable JavaMethod ownMethod;

  /** Positions in the function's own method, if it has one, do not name it. */
  AttributePrinter(DeclarationPrinter declared, @Nullable JavaMethod ownMethod) {
    this.declared = declared;
    this.ownMethod = ownMethod;
  }

  String print(@Nullable Object attribute) {
    return switch (attribute) {
      case null -> "";
      case Enum<?> variant -> variant(variant);
      case JavaClass type -> bracketed(declared.of(type));
      case JavaField field -> bracketed(declared.of(field));
      case Callee callee -> bracketed(declared.of(callee));
      case Trap trap ->
          variant(trap.reason())
              + bracketed(trap.committed() ? "committed" : "", speculation(trap.speculation()));
      case Access access -> access(access);
      case FlatAccess flat ->
          variant(flat.storage())
              + bracketed(
                  declared.of(flat.layout().type()),
                  flat.offset() == 0 ? "" : "offset " + flat.offset());
      case Lanes lanes -> lanes(lanes);
      case Invocation call -> invocation(call);
      case Compression how -> bracketed("base " + how.base(), "shift " + how.shift());
      case FrameArea area -> bracketed(Spelling.name(area.name()), "bytes " + area.bytes());
      case Extension added -> variant(added.effect()) + bracketed(Spelling.name(added.name()));
      default -> bracketed(Spelling.name(attribute.toString()));
    };
  }

  /** One frame's method and bytecode index. */
  String place(Position position) {
    JavaMethod method = position.method();
    return (method.equals(ownMethod) ? "" : declared.of(method) + " ") + position.bci();
  }

  private String speculation(@Nullable Position innermost) {
    List<String> places = new ArrayList<>();
    for (Position position = innermost; position != null; position = position.caller()) {
      places.add(place(position));
    }
    return places.isEmpty() ? "" : "bet " + String.join(" in ", places);
  }

  private static String lanes(Lanes lanes) {
    String[] literals = new String[lanes.isUniform() ? 1 : lanes.kind().lanes()];
    Arrays.setAll(literals, i -> Spelling.literal(lanes.kind().scalar(), lanes.get(i)));
    return variant(lanes.kind()) + bracketed(literals);
  }

  private static String access(Access access) {
    return variant(access.storage())
        + bracketed(
            access.offset() == 0 ? "" : "offset " + access.offset(),
            access.alias().equals(Access.ANY) ? "" : "alias " + Spelling.name(access.alias()),
            access.ordering() == Ordering.PLAIN ? "" : Spelling.word(access.ordering()));
  }

  private String invocation(Invocation call) {
    JavaMethod method = call.method();
    return variant(call.dispatch())
        + bracketed(
            declared.of(method),
            call.referenced().equals(method.holder())
                ? ""
                : "via " + declared.of(call.referenced()),
            call.slots() == parameterSlots(method) ? "" : "slots " + call.slots());
  }

  /** How many slots a call pops, unless the text says otherwise. */
  static int parameterSlots(JavaMethod method) {
    return method.parameters().stream().mapToInt(Storage::slots).sum();
  }

  private static String variant(Enum<?> variant) {
    return "." + Spelling.word(variant);
  }

  private static String bracketed(String... parts) {
    List<String> given = Arrays.stream(parts).filter(part -> !part.isEmpty()).toList();
    return given.isEmpty() ? "" : " [" + String.join(", ", given) + "]";
  }
}
