package dev.tenon.aot.lowering;

import dev.tenon.aot.lowering.CallRecord.Word;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Calls of the program's own functions, and the handlers that their failures go to. */
final class Calls {
  private final Builder builder;
  private final References references;
  private final Records records;
  private final NativeCompilation compilation;
  private final Convention convention;
  private final Exits exits;

  Calls(
      Builder builder,
      References references,
      Records records,
      NativeCompilation compilation,
      Convention convention,
      Exits exits) {
    this.builder = builder;
    this.references = references;
    this.records = records;
    this.compilation = compilation;
    this.convention = convention;
    this.exits = exits;
  }

  /** The method that an invoke is certain to run, if there is one. */
  static @Nullable FileMethod target(Instruction invoke) {
    Invocation invocation = invoke.attribute(Invocation.class);
    FileMethod named = (FileMethod) invocation.method();
    return switch (invocation.dispatch()) {
      case STATIC, DIRECT -> named;
      case VIRTUAL, INTERFACE -> {
        Type receiver = invoke.operand(0).type();
        yield receiver.exact()
                && receiver.bound() instanceof FileClass type
                && type.isSubtypeOf(invocation.referenced())
            ? type.select(named)
            : null;
      }
    };
  }

  void lower(Instruction invoke) {
    FileMethod target = Objects.requireNonNull(target(invoke));
    Symbol symbol = new Symbol(compilation.program().callee(target, compilation.locate(invoke)));
    Instruction next = Objects.requireNonNull(invoke.next());
    builder.before(invoke);
    CallRecord record = convention.callRecord();
    Value result = InternalConvention.call(symbol, target, invoke, record, references, records);
    Value code = record.get(Word.CODE);
    if (next.op() != Op.CATCH) {
      exits.failUnlessZero(code);
    }
    if (invoke.kind() == Kind.REF) {
      references.define(
          invoke, new Reference(result, record.get(Word.LENGTH), record.get(Word.KLASS)));
    }
    builder.replace(invoke, invoke.kind() == Kind.REF ? null : result);
    if (next.op() == Op.CATCH) {
      builder.before(next);
      builder.branch(
          builder.compare(Condition.EQ, code, 0), copy(next.edge(0)), copy(next.edge(1)));
      next.remove();
    }
  }

  private static Edge copy(Edge edge) {
    return new Edge(edge.target(), edge.probability(), edge.arguments());
  }

  /** Takes the exception that has led to a handler. */
  Reference takeException() {
    CallRecord record = convention.callRecord();
    Value code = record.get(Word.CODE);
    record.set(Word.CODE, builder.i32(0));
    return references.bodiless(code);
  }
}
