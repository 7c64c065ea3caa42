package dev.tenon.aot.c;

import dev.tenon.aot.layout.Layout;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.aot.model.Structs;
import dev.tenon.code.CType;
import dev.tenon.model.Storage;
import dev.tenon.plugin.KernelLinkage.Argument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The struct that a kernel is launched with: what a C function would take for the parameters after
 * the index, then the address of the error word, then the count of work-items.
 */
public final class KernelArguments {
  private final Signature signature;
  private final List<Argument> members = new ArrayList<>();
  private final CNames names = new CNames();
  private int end;

  /** For a method that has the index as its first parameter. */
  public KernelArguments(FileMethod kernel) {
    signature = new Signature(kernel);
    String error = names.fresh("error");
    String items = names.fresh("items");
    for (Signature.Part part : signature.parts().subList(1, signature.parts().size())) {
      add(names.fresh(part.name()), part.spelling().replace(" ", ""), part.type());
    }
    add(error, "int32_t*", CType.of(Storage.REF));
    add(items, "int32_t", CType.of(Storage.INT));
  }

  private void add(String name, String type, CType layout) {
    int alignment =
        layout.members().stream().mapToInt(member -> member.storage().bytes()).max().orElse(1);
    int offset = Layout.aligned(end, alignment);
    members.add(new Argument(name, type, offset, layout.bytes()));
    end = offset + layout.bytes();
  }

  /** Why the method cannot be a kernel, or null if it can. */
  public static @Nullable String objection(FileMethod method) {
    if (method.result() != Storage.VOID) {
      return "a kernel must be void, and this returns " + method.resultType();
    }
    if (method.parameters().isEmpty() || method.parameters().getFirst() != Storage.INT) {
      return "a kernel's first parameter must be the int index of its work-item";
    }
    for (int i = 0; i < method.parameters().size(); i++) {
      FileClass type = method.parameterType(i);
      FileClass element = type == null ? null : type.component();
      if (element != null && element.isArray()) {
        return "a launch cannot pass its parameter of type " + type + "; use one flat array";
      }
      if (Structs.of(type) != null || Structs.of(element) != null) {
        return "a launch cannot pass its parameter of type " + type + "; pass the components";
      }
    }
    return new Signature(method).objection();
  }

  public List<Argument> members() {
    return members;
  }

  public int bytes() {
    return Layout.aligned(end, Long.BYTES);
  }

  /** Where a part of a Java parameter lies. An array's length is its second part. */
  public int offset(int parameter, int part) {
    return members.get(signature.firstPartOf(parameter) - 1 + part).offset();
  }

  public int errorOffset() {
    return members.get(members.size() - 2).offset();
  }

  public int itemsOffset() {
    return members.getLast().offset();
  }

  /** The struct and the size of a group, for the header. */
  public String declaration(String symbol, int groupSize) {
    StringBuilder text = new StringBuilder("struct " + symbol + "_arguments {\n");
    for (Argument member : members) {
      String type = member.type();
      text.append("  " + (type.endsWith("*") ? type.replace("*", " *") : type + " "))
          .append(member.name() + ";\n");
    }
    return text + "};\nenum { %s_group_size = %s };\n".formatted(symbol, groupSize);
  }
}
