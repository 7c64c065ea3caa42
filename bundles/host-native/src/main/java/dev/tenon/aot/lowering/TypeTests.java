package dev.tenon.aot.lowering;

import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tests of classes, as comparisons with each class that has instances and would pass. */
final class TypeTests {
  private final Builder builder;
  private final References references;
  private final NativeCompilation compilation;

  TypeTests(Builder builder, References references, NativeCompilation compilation) {
    this.builder = builder;
    this.references = references;
    this.compilation = compilation;
  }

  /** The class of an array's elements, if its own class is known. */
  static @Nullable JavaClass elementClass(Value array) {
    JavaClass bound = array.type().bound();
    return bound != null && array.type().exact() ? bound.component() : null;
  }

  Value instanceOf(Value object, JavaClass type) {
    Value any = builder.bool(false);
    for (JavaClass subtype : compilation.subtypesOf(type)) {
      any = builder.op(Op.OR, any, hasClass(object, subtype));
    }
    return builder.op(Op.AND, builder.not(isNull(object)), any);
  }

  Value hasClass(Value object, JavaClass type) {
    Value word = references.of(object).klass();
    return compilation.layouts().mayHaveProperties(object.type())
        ? isOfClass(builder, word, type)
        : builder.compare(Condition.EQ, word, references.klass(type));
  }

  /** Compares a class word that may have properties. */
  static Value isOfClass(Builder builder, Value word, JavaClass type) {
    builder.function().compilation().layouts().classId(type); // It has instances from now on.
    Value id = builder.emit(Op.CLASS_ID, Type.I32, type, null);
    return builder.compare(Condition.EQ, builder.op(Op.WORD_CLASS, word), id);
  }

  Value canStore(Value array, Value object) {
    JavaClass element = Objects.requireNonNull(elementClass(array));
    return builder.op(Op.OR, isNull(object), instanceOf(object, element));
  }

  private Value isNull(Value object) {
    return builder.compare(Condition.EQ, references.of(object).address(), 0);
  }
}
