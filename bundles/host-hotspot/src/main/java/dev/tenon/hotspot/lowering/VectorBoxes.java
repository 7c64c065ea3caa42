package dev.tenon.hotspot.lowering;

import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.StoredForm;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Compilation;
import java.util.Locale;
import java.util.Objects;

/**
 * Spells out {@code vector_box} and {@code vector_unbox} in other Java ops. The JDK's vectors,
 * masks and shuffles all have one field, which holds an array of their {@link StoredForm}.
 */
final class VectorBoxes {
  private static final String HOLDER = "jdk.internal.vm.vector.VectorSupport$VectorPayload";

  private VectorBoxes() {}

  static Value box(Instruction java, Builder builder) {
    JavaClass type = java.attribute(JavaClass.class);
    Value lanes = java.operand(0);
    FrameState state = java.requiredState();
    Storage element = StoredForm.element(type, lanes.kind());
    JavaClass array = arrayOf(element, builder);
    Value length = builder.i32(lanes.kind().lanes());
    Value payload = builder.append(Op.NEW_ARRAY, Type.exactly(array), array, state, length);
    Value stored = StoredForm.from(builder, type, lanes);
    builder.opWith(Op.VECTOR_ARRAY_SET, element, payload, builder.i32(0), stored);
    Value box = builder.append(Op.NEW, Type.exactly(type), type, state);
    builder.opWith(Op.FIELD_SET, payloadField(builder), box, payload);
    builder.opWith(Op.FENCE, Ordering.STORE_STORE);
    return box;
  }

  static Value unbox(Instruction java, Builder builder) {
    JavaClass type = java.attribute(JavaClass.class);
    Kind lanes = java.kind();
    Storage element = StoredForm.element(type, lanes);
    Type array = Type.exactly(arrayOf(element, builder));
    Value payload = builder.emit(Op.FIELD_GET, array, payloadField(builder), null, java.operand(0));
    Type kind = Type.of(StoredForm.kind(type, lanes));
    Value stored = builder.emit(Op.VECTOR_ARRAY_GET, kind, element, null, payload, builder.i32(0));
    return StoredForm.toLanes(builder, type, stored, lanes);
  }

  private static JavaClass arrayOf(Storage element, Builder builder) {
    Compilation compilation = builder.function().compilation();
    return compilation.wellKnown(element.name().toLowerCase(Locale.ROOT)).array();
  }

  private static JavaField payloadField(Builder builder) {
    JavaClass holder = builder.function().compilation().wellKnown(HOLDER);
    return Objects.requireNonNull(holder.field("payload"), "this JDK's vectors have no payload");
  }
}
