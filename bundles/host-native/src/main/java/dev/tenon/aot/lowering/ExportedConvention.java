package dev.tenon.aot.lowering;

import dev.tenon.aot.c.Signature;
import dev.tenon.aot.layout.ClassIds;
import dev.tenon.aot.layout.Layout;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.aot.model.Structs;
import dev.tenon.aot.program.NativeCompilation;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A function that C calls. It returns zero or an error code, and stores its result. */
final class ExportedConvention implements Convention {
  private final Builder builder;
  private final References references;
  private final Records records;
  private final NativeCompilation compilation;
  private final boolean makesCalls;
  private @Nullable Value resultAddress;

  ExportedConvention(
      Builder builder,
      References references,
      Records records,
      NativeCompilation compilation,
      boolean makesCalls) {
    this.builder = builder;
    this.references = references;
    this.records = records;
    this.compilation = compilation;
    this.makesCalls = makesCalls;
  }

  @Override
  public void enter(List<Parameter> old, Exits exits) {
    FileMethod method = compilation.method();
    Signature signature = new Signature(method);
    String objection = signature.objection();
    if (objection != null) {
      throw compilation.refusal(null, objection);
    }
    builder.function().setResult(Kind.I32);
    CArgumentValues arguments =
        new CArgumentValues(builder, compilation.program().linkage(), signature);
    Value signs = builder.i32(0);
    for (int i = 0; i < old.size(); i++) {
      int part = signature.firstPartOf(i);
      FileClass type = Objects.requireNonNull(method.parameterType(i));
      if (Structs.of(type) != null) {
        references.define(old.get(i), struct(arguments, part, Records.layoutOf(old.get(i))));
      } else if (Structs.ofElements(type) != null) {
        Reference array = arrayOfStructs(arguments, part, type, exits);
        references.define(old.get(i), array);
        signs = builder.op(Op.OR, signs, array.length());
      } else if (old.get(i).kind() == Kind.REF) {
        Value address = arguments.scalar(part, 0, Storage.LONG);
        Value length = arguments.scalar(part + 1, 0, Storage.INT);
        Value klass = references.klass(type);
        references.define(old.get(i), new Reference(address, length, klass));
        signs = builder.op(Op.OR, signs, length);
      } else {
        old.get(i).replaceWith(arguments.scalar(part, 0, method.parameters().get(i)));
      }
    }
    if (method.result() != Storage.VOID) {
      resultAddress = arguments.scalar(signature.parts().size() - 1, 0, Storage.LONG);
    }
    // Range checks count on there being no such array.
    exits.failIf(builder.compare(Condition.LT, signs, 0), NegativeArraySizeException.class);
    if (makesCalls) {
      callRecord().set(CallRecord.Word.CODE, builder.i32(0));
    }
  }

  private Reference struct(CArgumentValues arguments, int part, FlatLayout struct) {
    Value place = records.newPlace(struct);
    List<Value> leaves = new ArrayList<>();
    struct
        .leaves()
        .forEach(leaf -> leaves.add(arguments.scalar(part, leaf.offset(), leaf.storage())));
    records.write(struct, place, leaves);
    return new Reference(place, builder.i32(0), references.klass(struct.type()));
  }

  /** C names the class of the elements. For null it need not name any. */
  private Reference arrayOfStructs(
      CArgumentValues arguments, int part, FileClass type, Exits exits) {
    Value address = arguments.scalar(part, 0, Storage.LONG);
    Value word =
        builder.op(
            Op.SELECT,
            builder.compare(Condition.EQ, address, 0),
            references.klass(type),
            builder.op(
                Op.ADD, arguments.scalar(part, Layout.KLASS, Storage.INT), ClassIds.DIMENSION));
    exits.failIf(builder.not(TypeTests.isOfClass(builder, word, type)), ClassCastException.class);
    // A flat array is the same array whether or not C says that it is null-free.
    Value flat = builder.op(Op.AND, word, ClassIds.FLAT);
    Value implied = builder.op(Op.MUL, flat, ClassIds.NULL_FREE / ClassIds.FLAT);
    Value length = arguments.scalar(part, Layout.LENGTH, Storage.INT);
    return new Reference(address, length, builder.op(Op.OR, word, implied));
  }

  @Override
  public CallRecord callRecord() {
    return new CallRecord(builder, builder.opWith(Op.FRAME_ADDRESS, CallRecord.AREA));
  }

  @Override
  public Value deliver(@Nullable Value result, Exits exits) {
    FlatLayout struct = Structs.of(compilation.method().resultType());
    if (result != null && struct != null) {
      Value address = references.of(result).address();
      if (!result.type().isNonNull()) {
        exits.failIf(builder.compare(Condition.EQ, address, 0), NullPointerException.class);
      }
      records.copy(struct, address, Objects.requireNonNull(resultAddress));
    } else if (result != null) {
      Access access = Access.plain(compilation.method().result(), 0, Access.ANY);
      builder.opWith(
          Op.STORE, access, Objects.requireNonNull(resultAddress), builder.i64(0), result);
    }
    return builder.i32(0);
  }

  @Override
  public void fail(Value code) {
    builder.exit(Op.RETURN, code);
  }
}
