package dev.tenon.aot.lowering;

import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.aot.program.Provenance;
import dev.tenon.aot.program.Provenance.Need;
import dev.tenon.aot.program.Provenance.Passed;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import java.util.List;
import java.util.Objects;

/** Tells the program where one function's references come from, and what it does with them. */
final class Tracing {
  /** The holder that stands for the elements of all arrays. */
  private static final Object ELEMENTS = new Object();

  private static final int RESULT = -1;

  private final NativeCompilation compilation;
  private final Provenance provenance;

  Tracing(NativeCompilation compilation) {
    this.compilation = compilation;
    this.provenance = compilation.program().provenance();
  }

  void trace(Function function) {
    for (int i = 0; i < function.entry().parameterCount() && !compilation.isExported(); i++) {
      provenance.flow(new Passed(compilation.method(), i), function.entry().parameter(i));
    }
    for (Instruction each : Instructions.of(function)) {
      for (int e = 0; e < each.edgeCount(); e++) {
        Edge edge = each.edge(e);
        for (int i = 0; i < edge.argumentCount(); i++) {
          flow(edge.argument(i), edge.target().parameter(i));
        }
      }
      trace(each);
    }
  }

  private void trace(Instruction at) {
    switch (at.op()) {
      case REFINE, SELECT -> List.of(at.operands()).forEach(operand -> flow(operand, at));
      case RETURN ->
          List.of(at.operands())
              .forEach(operand -> flow(operand, new Passed(compilation.method(), RESULT)));
      case INVOKE -> {
        JavaMethod target = Objects.requireNonNull(Calls.target(at));
        for (int i = 0; i < at.operandCount(); i++) {
          flow(at.operand(i), new Passed(target, i));
        }
        provenance.flow(new Passed(target, RESULT), at);
      }
      case EXTENSION -> {
        boolean isOwn = TargetOps.isOne(at);
        Need need = isOwn && at.effect() == Effect.WRITES ? Need.WRITES : Need.LOOKS;
        List.of(at.operands()).forEach(operand -> use(at, operand, need));
        if (at.kind() == Kind.REF && !isOwn) {
          provenance.flow(Provenance.TEXT, at);
        }
      }
      case FIELD_GET -> {
        JavaField field = at.attribute(JavaField.class);
        read(at, field, field.isFinal() ? Need.LOOKS : Need.READS_MUTABLE);
      }
      case ARRAY_GET -> read(at, ELEMENTS, Need.LOOKS);
      case FIELD_SET -> write(at, at.attribute(JavaField.class));
      case ARRAY_SET, VECTOR_ARRAY_SET, VECTOR_ARRAY_SCATTER -> write(at, ELEMENTS);
      case FLAT_SET, VECTOR_FLAT_SET -> use(at, at.operand(0), Need.WRITES);
      case ARRAY_COPY -> {
        use(at, at.operand(0), Need.LOOKS);
        use(at, at.operand(2), Need.WRITES);
        if (Copies.copiesReferences(at)) {
          provenance.read(holder(at.operand(0)), null, ELEMENTS);
        }
      }
      default -> List.of(at.operands()).forEach(operand -> use(at, operand, Need.LOOKS));
    }
  }

  /** What a constant holds is a constant. */
  private void read(Instruction at, Object place, Need need) {
    use(at, at.operand(0), need);
    if (at.kind() == Kind.REF) {
      provenance.read(holder(at.operand(0)), place instanceof JavaField field ? field : null, at);
      provenance.flow(place, at);
    }
  }

  private void write(Instruction at, Object place) {
    use(at, at.operand(0), Need.WRITES);
    flow(at.operand(at.operandCount() - 1), place);
  }

  private void use(Instruction at, Value value, Need need) {
    if (value.kind() == Kind.REF) {
      provenance.use(holder(value), need, compilation.locate(at));
    }
  }

  private void flow(Value value, Object to) {
    if (value.kind() == Kind.REF) {
      provenance.flow(holder(value), to);
    }
  }

  private static Object holder(Value value) {
    return value instanceof Constant constant
        ? Objects.<Object>requireNonNullElse(constant.object(), constant)
        : value;
  }
}
