package dev.tenon.aot.lowering;

import dev.tenon.aot.c.KernelArguments;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.plugin.KernelLinkage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A function that is launched for each of many work-items. It loads its parameters, and stores the
 * code of a failure. Items past the count, which only fill the last group, return at once.
 */
final class KernelConvention implements Convention {
  private final Builder builder;
  private final References references;
  private final FileMethod method;
  private final KernelArguments layout;
  private @Nullable Value errorWord;

  KernelConvention(Builder builder, References references, FileMethod method) {
    this.builder = builder;
    this.references = references;
    this.method = method;
    this.layout = new KernelArguments(method);
  }

  @Override
  public void enter(List<Parameter> old, Exits exits) {
    Block entry = builder.function().entry();
    Value index = entry.addParameter(Type.LENGTH);
    Value arguments = entry.addParameter(Type.I64);
    old.getFirst().replaceWith(index);
    for (int i = 1; i < old.size(); i++) {
      if (old.get(i).kind() == Kind.REF) {
        Value address = load(arguments, layout.offset(i, 0), Storage.LONG, Type.I64);
        Value length = load(arguments, layout.offset(i, 1), Storage.INT, Type.LENGTH);
        Value klass = references.klass(Objects.requireNonNull(method.parameterType(i)));
        references.define(old.get(i), new Reference(address, length, klass));
      } else {
        Storage storage = method.parameters().get(i);
        old.get(i).replaceWith(load(arguments, layout.offset(i, 0), storage, Type.of(storage)));
      }
    }
    errorWord = load(arguments, layout.errorOffset(), Storage.LONG, Type.I64);
    Value items = load(arguments, layout.itemsOffset(), Storage.INT, Type.I32);
    Block surplus = builder.function().newBlock();
    new Builder(builder.function()).at(surplus).exit(Op.RETURN);
    builder.leaveIf(builder.compare(Condition.GE, index, items), Builder.RARE, surplus);
  }

  private Value load(Value arguments, int offset, Storage storage, Type type) {
    Access access = Access.plain(storage, offset, Access.IMMUTABLE);
    return builder.emit(Op.LOAD, type, access, null, arguments, builder.i64(0));
  }

  @Override
  public CallRecord callRecord() {
    throw new IllegalStateException("a kernel makes no call");
  }

  @Override
  public @Nullable Value deliver(@Nullable Value result, Exits exits) {
    return null;
  }

  @Override
  public void fail(Value code) {
    Access access = Access.plain(Storage.INT, 0, KernelLinkage.ERROR);
    builder.opWith(Op.STORE, access, Objects.requireNonNull(errorWord), builder.i64(0), code);
    builder.exit(Op.RETURN);
  }
}
