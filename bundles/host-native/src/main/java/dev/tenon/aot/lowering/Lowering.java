package dev.tenon.aot.lowering;

import dev.tenon.analysis.DeadCode;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Extension;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One walk over a function, which hands each instruction to the class that knows its family. */
final class Lowering {
  private static final int KILOBYTE = 1024;

  private final Function function;
  private final Target target;
  private final List<Instruction> work;
  private final Builder builder;
  private final References references;
  private final List<Parameter> carried;
  private final Records records;
  private final RecordArrays recordArrays;
  private final Convention convention;
  private final Exits exits;
  private final Accesses accesses;
  private final TypeTests typeTests;
  private final Allocations allocations;
  private final Calls calls;
  private final Mathematics mathematics;

  Lowering(
      Function function,
      NativeCompilation compilation,
      Set<Instruction> collected,
      Context context) {
    this.function = function;
    target = context.target();
    work = Instructions.of(function);
    builder = new Builder(function);
    carried = Records.carried(function);
    references = new References(builder, compilation.program());
    records = new Records(builder, references);
    boolean makesCalls = work.stream().anyMatch(each -> each.op() == Op.INVOKE);
    long stackBytes = makesCalls ? (long) context.option(LoweringPhase.STACK) * KILOBYTE : 0;
    if (!compilation.isExported()) {
      compilation.program().limitsStack(stackBytes);
    }
    convention =
        compilation.program().isOfKernels()
            ? new KernelConvention(builder, references, compilation.method())
            : compilation.isExported()
                ? new ExportedConvention(builder, references, records, compilation, makesCalls)
                : new InternalConvention(
                    builder, references, records, compilation.method(), stackBytes);
    exits = new Exits(builder, convention, compilation.program());
    accesses = new Accesses(builder, references, records, compilation.program());
    Symbol allocator = new Symbol(context.option(LoweringPhase.ALLOCATOR));
    recordArrays = new RecordArrays(builder, references, records, exits, allocator);
    typeTests = new TypeTests(builder, references, compilation);
    allocations = new Allocations(builder, references, records, exits, collected);
    calls = new Calls(builder, references, records, compilation, convention, exits);
    mathematics = new Mathematics(builder);
  }

  void run() {
    List<Parameter> old = new ArrayList<>();
    for (int i = 0; i < function.entry().parameterCount(); i++) {
      old.add(function.entry().parameter(i));
    }
    builder.before(work.getFirst());
    convention.enter(old, exits);
    builder.resume();
    records.carry(carried);
    work.forEach(this::visit);
    exits.finish();
    references.finish();
    old.forEach(parameter -> function.entry().removeParameter(parameter.index()));
    DeadCode.remove(function);
  }

  private void visit(Instruction java) {
    if (java.op() == Op.INVOKE) {
      calls.lower(java);
    } else if (Dispatch.UNKNOWN.equals(java.attribute())) {
      references.of(java.operand(0)); // A constant's class has instances from now on.
      java.remove();
    } else if (java.op() == Op.RETURN) {
      exits.returns(java);
    } else if (java.op() == Op.UNWIND) {
      exits.unwind(java, references.of(java.operand(0)).klass());
    } else if (TargetOps.isOne(java)) {
      builder.before(java);
      builder.replace(java, TargetOps.lower(java, builder, references));
    } else if (needsLowering(java)) {
      builder.before(java);
      builder.replace(java, lower(java));
    }
  }

  private boolean needsLowering(Instruction at) {
    if (at.op() == Op.FMA || at.attribute() == Lanewise.FMA) {
      Kind scalar = at.kind().isVector() ? at.kind().scalar() : at.kind();
      return !target.supports(Op.FMA, scalar, function.compilation().machine());
    }
    if (at.attribute() instanceof Extension extension) {
      return extension.equals(Library.TEXT) || Mathematics.owns(extension);
    }
    return at.op().level() == Op.Level.JAVA
        || at.kind() == Kind.REF
        || (at.op() == Op.CMP && at.operand(0).kind() == Kind.REF);
  }

  /** Builds what the instruction means, and gives its result if that is no reference. */
  private @Nullable Value lower(Instruction java) {
    return switch (java.op()) {
      case FIELD_GET, FIELD_SET -> accesses.field(java);
      case ARRAY_GET, ARRAY_SET ->
          RecordArrays.elementsOf(java) == null
              ? accesses.element(java)
              : recordArrays.pointer(java);
      case FLAT_GET, FLAT_SET, VECTOR_FLAT_GET, VECTOR_FLAT_SET -> recordArrays.flat(java);
      case ARRAY_IS -> recordArrays.property(java);
      case VECTOR_ARRAY_GET, VECTOR_ARRAY_SET, VECTOR_ARRAY_GATHER, VECTOR_ARRAY_SCATTER ->
          accesses.vector(java);
      case UNSAFE_GET -> accesses.bytes(java);
      case ARRAY_LENGTH -> accesses.length(java);
      case ARRAY_PLACE -> accesses.place(java);
      case ARRAY_COPY -> new Copies(builder, references).lower(java);
      case INSTANCE_OF -> typeTests.instanceOf(java.operand(0), java.attribute(JavaClass.class));
      case HAS_CLASS -> typeTests.hasClass(java.operand(0), java.attribute(JavaClass.class));
      case CAN_STORE -> typeTests.canStore(java.operand(0), java.operand(1));
      case CMP -> {
        Value same = references.areSame(java.operand(0), java.operand(1));
        yield java.attribute() == Condition.EQ ? same : builder.not(same);
      }
      case REFINE -> define(java, references.refined(java));
      case SELECT ->
          define(
              java,
              references.select(
                  java.operand(0), references.of(java.operand(1)), references.of(java.operand(2))));
      case NEW -> define(java, allocations.instance(java));
      case NEW_ARRAY -> define(java, allocations.array(java));
      case NEW_MULTI_ARRAY -> define(java, allocations.matrix(java));
      case EXCEPTION -> define(java, calls.takeException());
      case EXTENSION ->
          java.kind() == Kind.REF
              ? define(java, references.bodiless(builder.i32(0)))
              : mathematics.call(java.attribute(Extension.class).name(), java.operands());
      case FREM -> mathematics.call("fmod", java.operands());
      case FMA, LANEWISE -> mathematics.fma(java);
      default -> throw new IllegalStateException("no lowering for " + java.op().mnemonic());
    };
  }

  private @Nullable Value define(Instruction java, Reference words) {
    references.define(java, words);
    return null;
  }
}
