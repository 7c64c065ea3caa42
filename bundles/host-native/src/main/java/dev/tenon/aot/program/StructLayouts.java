package dev.tenon.aot.program;

import dev.tenon.aot.layout.ClassIds;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.Structs;
import dev.tenon.ir.Type;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.plugin.ValueLayouts;
import org.jspecify.annotations.Nullable;

/** Tells the phases that the {@link Structs} are values, and that their arrays may be flat. */
record StructLayouts(NativeCompilation compilation) implements ValueLayouts {
  @Override
  public @Nullable FlatLayout flatLayout(JavaClass type) {
    return Structs.of(type);
  }

  /** A struct has no room to say that it is null. */
  @Override
  public long bits(ArrayProperty property) {
    return property == ArrayProperty.FLAT ? ClassIds.FLAT : ClassIds.FLAT | ClassIds.NULL_FREE;
  }

  @Override
  public long classId(JavaClass type) {
    return compilation.program().ids().of((FileClass) type);
  }

  /** The whole program is known, and most have no array of structs. */
  @Override
  public boolean mayHaveProperties(Type type) {
    JavaClass bound = type.bound();
    return ValueLayouts.super.mayHaveProperties(type)
        && (Structs.ofElements(bound) != null || compilation.mayBeArrayOfStructs(bound));
  }
}
