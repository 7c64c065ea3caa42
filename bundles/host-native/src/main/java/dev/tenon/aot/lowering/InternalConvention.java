package dev.tenon.aot.lowering;

import dev.tenon.aot.lowering.CallRecord.Word;
import dev.tenon.aot.model.Structs;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A function that only the program calls. It takes the {@link CallRecord} and then the method's
 * arguments, and returns the method's result. Of a reference, only the words are passed that its
 * declared type leaves open. If the result is a struct, a place for it comes before the arguments.
 */
final class InternalConvention implements Convention {
  private static final FrameArea DEPTH = new FrameArea("depth", 8);

  private final Builder builder;
  private final References references;
  private final Records records;
  private final JavaMethod method;
  private final long stackBytes;
  private @Nullable CallRecord record;
  private @Nullable Value resultPlace;

  /**
   * Builds nothing yet.
   *
   * @param stackBytes how far below the record its frame may lie; zero if that need not be checked
   */
  InternalConvention(
      Builder builder, References references, Records records, JavaMethod method, long stackBytes) {
    this.builder = builder;
    this.references = references;
    this.records = records;
    this.method = method;
    this.stackBytes = stackBytes;
  }

  private static boolean passesKlass(@Nullable JavaClass declared) {
    return declared == null || !declared.isLeaf() || Structs.ofElements(declared) != null;
  }

  /** Calls such a function. If the method's result is a reference, this gives its address. */
  static Value call(
      Symbol symbol,
      JavaMethod target,
      Instruction invoke,
      CallRecord record,
      References known,
      Records records) {
    List<Value> words = new ArrayList<>(List.of(record.address()));
    FlatLayout struct = Structs.of(target.resultType());
    if (struct != null) {
      words.add(records.newPlace(struct));
    }
    for (int i = 0; i < invoke.operandCount(); i++) {
      if (invoke.operand(i).kind() != Kind.REF) {
        words.add(invoke.operand(i));
        continue;
      }
      Reference reference = known.of(invoke.operand(i));
      words.add(reference.address());
      if (References.hasLength(target.parameterType(i))) {
        words.add(reference.length());
      }
      if (passesKlass(target.parameterType(i))) {
        words.add(reference.klass());
      }
    }
    Type result = invoke.kind() == Kind.REF ? Type.I64 : invoke.type();
    return symbol.call(record.builder(), result, words.toArray(Value[]::new));
  }

  @Override
  public void enter(List<Parameter> old, Exits exits) {
    Block entry = builder.function().entry();
    if (method.result() == Storage.REF) {
      builder.function().setResult(Kind.I64);
    }
    record = new CallRecord(builder, entry.addParameter(Type.I64));
    if (Structs.of(method.resultType()) != null) {
      resultPlace = entry.addParameter(Type.I64);
    }
    for (int i = 0; i < old.size(); i++) {
      if (old.get(i).kind() != Kind.REF) {
        old.get(i).replaceWith(entry.addParameter(old.get(i).type()));
        continue;
      }
      JavaClass declared = method.parameterType(i);
      Value address = entry.addParameter(Type.I64);
      Value length = References.hasLength(declared) ? entry.addParameter(Type.I32) : builder.i32(0);
      Value klass =
          passesKlass(declared)
              ? entry.addParameter(Type.I32)
              : references.klass(Objects.requireNonNull(declared));
      references.define(old.get(i), new Reference(address, length, klass));
    }
    if (stackBytes > 0) {
      Value taken = builder.op(Op.SUB, record.address(), builder.opWith(Op.FRAME_ADDRESS, DEPTH));
      exits.failIf(builder.compare(Condition.GT, taken, stackBytes), StackOverflowError.class);
    }
  }

  @Override
  public CallRecord callRecord() {
    return Objects.requireNonNull(record);
  }

  @Override
  public @Nullable Value deliver(@Nullable Value result, Exits exits) {
    if (result == null || result.kind() != Kind.REF) {
      return result;
    }
    Reference reference = references.of(result);
    FlatLayout struct = Structs.of(method.resultType());
    Value address =
        struct == null
            ? reference.address()
            : records.kept(struct, reference, () -> Objects.requireNonNull(resultPlace));
    callRecord().set(Word.LENGTH, reference.length());
    callRecord().set(Word.KLASS, reference.klass());
    return address;
  }

  @Override
  public void fail(Value code) {
    callRecord().set(Word.CODE, code);
    Kind kind = builder.function().result();
    builder.exit(
        Op.RETURN, kind == Kind.VOID ? new Value[0] : new Value[] {builder.constant(kind, 0)});
  }
}
