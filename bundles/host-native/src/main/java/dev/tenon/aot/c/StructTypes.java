package dev.tenon.aot.c;

import dev.tenon.aot.layout.ClassIds;
import dev.tenon.aot.model.FileClass;
import dev.tenon.model.FlatLayout;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * The structs of a header. Each has a guard of its own, so that headers can share it. They are
 * always spelt with {@code struct}, so that no member or parameter can hide one.
 */
final class StructTypes {
  private final CNames scope;

  /** Each comes after those within it. */
  private final Map<FlatLayout, String> names = new LinkedHashMap<>();

  /** Their names are taken from the scope of the functions'. */
  StructTypes(CNames scope) {
    this.scope = scope;
  }

  /** The name of a struct, which the header will then have. */
  String nameOf(FlatLayout struct) {
    String name = names.get(struct);
    if (name == null) {
      for (FlatLayout.Member member : struct.members()) {
        FlatLayout inner = member.inner();
        if (inner != null) {
          nameOf(inner);
        }
      }
      name = scope.fresh(struct.type().name());
      names.put(struct, name);
    }
    return name;
  }

  String text(ClassIds ids) {
    StringBuilder text = new StringBuilder();
    for (FlatLayout struct : names.keySet()) {
      String definition =
          """
      /* %1$s */
      #define TENON_CLASS_%2$s 0x%3$06xu
      typedef struct %2$s {
      %4$s} %2$s;
      """
              .formatted(
                  Header.comment("record " + struct.type().name()),
                  nameOf(struct),
                  ids.of((FileClass) struct.type()),
                  members(struct));
      CRC32 hash = new CRC32();
      hash.update(definition.getBytes(StandardCharsets.UTF_8));
      text.append(
          "#ifndef TENON_STRUCT_%1$08X\n#define TENON_STRUCT_%1$08X\n%2$s#endif\n\n"
              .formatted(hash.getValue(), definition));
    }
    return text.toString();
  }

  private String members(FlatLayout struct) {
    CNames own = new CNames();
    StringBuilder lines = new StringBuilder();
    for (FlatLayout.Member member : struct.members()) {
      FlatLayout inner = member.inner();
      String type =
          inner == null ? Signature.spelling(member.field().storage()) : "struct " + nameOf(inner);
      lines.append("  %s %s;\n".formatted(type, own.fresh(member.field().name())));
    }
    return lines.toString();
  }
}
