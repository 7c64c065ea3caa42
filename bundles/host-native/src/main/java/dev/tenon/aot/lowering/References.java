package dev.tenon.aot.lowering;

import dev.tenon.aot.layout.Layout;
import dev.tenon.aot.model.ConstantObject;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.Structs;
import dev.tenon.aot.program.NativeProgram;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Reference} for each value of kind {@code ref}. A block parameter of that kind becomes
 * three. The old values stay where they are until {@link #finish}.
 */
final class References {
  /** An address that is not null. No program is given the upper half of the address space. */
  private static final Type PRESENT = Type.range(Kind.I64, 1, Long.MAX_VALUE);

  private final Builder builder;
  private final NativeProgram program;
  private final IdentityHashMap<Value, Reference> lowered = new IdentityHashMap<>();
  private final IdentityHashMap<HeapObject, Value> addresses = new IdentityHashMap<>();
  private final List<Parameter> split = new ArrayList<>();

  /** Splits the parameters, and takes the constants' addresses at the entry. */
  References(Builder builder, NativeProgram program) {
    this.builder = builder;
    this.program = program;
    Function function = builder.function();
    builder.before(Objects.requireNonNull(function.entry().first()));
    for (Instruction each : Instructions.of(function)) {
      List.of(each.operands()).forEach(this::takeAddress);
      for (int i = 0; i < each.edgeCount(); i++) {
        List.of(each.edge(i).arguments()).forEach(this::takeAddress);
      }
    }
    for (Block block : function.blocks()) {
      int count = block == function.entry() ? 0 : block.parameterCount();
      for (int i = 0; i < count; i++) {
        if (block.parameter(i).kind() == Kind.REF) {
          split.add(block.parameter(i));
          define(block.parameter(i), addParameters(block));
        }
      }
    }
  }

  private static Reference addParameters(Block block) {
    return new Reference(
        block.addParameter(Type.I64), block.addParameter(Type.I32), block.addParameter(Type.I32));
  }

  private void takeAddress(Value value) {
    if (value instanceof Constant constant
        && constant.object() instanceof ConstantObject object
        && !object.type().isThrowable()) {
      program.refersTo(object);
      addresses.computeIfAbsent(
          object, _ -> builder.emit(Op.ADDRESS_OF, PRESENT, null, null, value));
    }
  }

  Reference of(Value value) {
    if (value instanceof Constant constant) {
      return constant.object() instanceof ConstantObject object
          ? new Reference(
              addresses.getOrDefault(object, builder.i64(Layout.NOWHERE)),
              builder.i32(object.type().flatLayout() == null ? Math.max(object.length(), 0) : 1),
              klass(object.type()))
          : new Reference(builder.i64(0), builder.i32(0), builder.i32(0));
    }
    Reference words = Objects.requireNonNull(lowered.get(value), "a use comes before its value");
    return new Reference(
        words.address().current(), words.length().current(), words.klass().current());
  }

  /** Gives a value its words. Those that its type settles become constants. */
  void define(Value value, Reference words) {
    JavaClass bound = value.type().bound();
    lowered.put(
        value,
        new Reference(
            words.address(),
            hasLength(bound) ? words.length() : builder.i32(0),
            bound != null && value.type().exact() && Structs.ofElements(bound) == null
                ? klass(bound)
                : words.klass()));
  }

  /** Whether that word may be other than zero for an object of this type. */
  static boolean hasLength(@Nullable JavaClass type) {
    return type == null || type.isArray() || type.superclass() == null || Structs.of(type) != null;
  }

  /** The word of a class, which from now on counts as having instances. */
  Value klass(JavaClass type) {
    return builder.i32(program.ids().of((FileClass) type));
  }

  /** An object that is only its class. */
  Reference bodiless(Value klass) {
    return new Reference(builder.i64(Layout.NOWHERE), builder.i32(0), klass);
  }

  /** The operand's words, with what the refinement shows. That keeps accesses below its test. */
  Reference refined(Instruction refinement) {
    Reference words = of(refinement.operand(0));
    return refinement.type().isNonNull()
        ? new Reference(builder.refine(words.address(), PRESENT), words.length(), words.klass())
        : words;
  }

  Reference select(Value condition, Reference ifTrue, Reference ifFalse) {
    return new Reference(
        builder.op(Op.SELECT, condition, ifTrue.address(), ifFalse.address()),
        builder.op(Op.SELECT, condition, ifTrue.length(), ifFalse.length()),
        builder.op(Op.SELECT, condition, ifTrue.klass(), ifFalse.klass()));
  }

  /** An empty array from C may start where another does, so the address alone does not tell. */
  Value areSame(Value leftValue, Value rightValue) {
    Reference left = of(leftValue);
    Reference right = of(rightValue);
    Value together = builder.compare(Condition.EQ, left.address(), right.address());
    if (leftValue.type().isNull() || rightValue.type().isNull()) {
      return together;
    }
    Value alike =
        builder.op(
            Op.AND,
            builder.compare(Condition.EQ, left.length(), right.length()),
            builder.compare(Condition.EQ, left.klass(), right.klass()));
    if (!leftValue.type().isNonNull() && !rightValue.type().isNonNull()) {
      alike = builder.op(Op.OR, alike, builder.compare(Condition.EQ, left.address(), 0));
    }
    return builder.op(Op.AND, together, alike);
  }

  /** Reads a reference from memory. C may have written it, with a length that is negative. */
  Reference load(Value base, Value index, int offset, String alias) {
    Value address = loadWord(Storage.LONG, base, index, offset, alias);
    Value length = loadWord(Storage.INT, base, index, offset + Layout.LENGTH, alias);
    Value klass = loadWord(Storage.INT, base, index, offset + Layout.KLASS, alias);
    return new Reference(address, builder.op(Op.MAX, length, 0), klass);
  }

  private Value loadWord(Storage storage, Value base, Value index, int offset, String alias) {
    return builder.opWith(Op.LOAD, Access.plain(storage, offset, alias), base, index);
  }

  void store(Value base, Value index, int offset, String alias, Reference words) {
    builder.opWith(
        Op.STORE, Access.plain(Storage.LONG, offset, alias), base, index, words.address());
    builder.opWith(
        Op.STORE,
        Access.plain(Storage.INT, offset + Layout.LENGTH, alias),
        base,
        index,
        words.length());
    builder.opWith(
        Op.STORE,
        Access.plain(Storage.INT, offset + Layout.KLASS, alias),
        base,
        index,
        words.klass());
  }

  /** Passes the words along the edges, in place of the references. */
  void finish() {
    for (Parameter parameter : split) {
      Block block = parameter.block();
      for (int i = 0; i < block.predecessorCount(); i++) {
        Edge edge = block.predecessor(i);
        Reference words = of(edge.argument(parameter.index()));
        edge.addArgument(words.address());
        edge.addArgument(words.length());
        edge.addArgument(words.klass());
      }
    }
    split.forEach(parameter -> parameter.block().removeParameter(parameter.index()));
  }
}
