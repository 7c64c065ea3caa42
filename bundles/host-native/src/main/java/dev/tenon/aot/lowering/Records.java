package dev.tenon.aot.lowering;

import dev.tenon.aot.model.Structs;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Function;
import dev.tenon.ir.Join;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.FlatLayout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The structs that escape analysis has left in memory. They never change and have no identity, so
 * one is copied wherever its memory would not last: round a loop, out of a function, into an array.
 */
final class Records {
  private final Builder builder;
  private final References references;
  private int places;

  Records(Builder builder, References references) {
    this.builder = builder;
    this.references = references;
  }

  /** The layout of a value that is known to be a struct or null. */
  static FlatLayout layoutOf(Value value) {
    return Objects.requireNonNull(Structs.of(value.type().bound()));
  }

  static boolean isStruct(Value value) {
    return Structs.of(value.type().bound()) != null;
  }

  /** The parameters by which a struct comes round a cycle. Each keeps a copy of its own. */
  static List<Parameter> carried(Function function) {
    List<Parameter> carried = new ArrayList<>();
    BitSet passed = new BitSet();
    for (Block block : function.blocks()) {
      boolean isReentered = false;
      for (int p = 0; p < block.predecessorCount(); p++) {
        isReentered |= !passed.get(block.predecessor(p).source().id());
      }
      passed.set(block.id());
      for (int i = 0; isReentered && i < block.parameterCount(); i++) {
        if (isStruct(block.parameter(i))) {
          carried.add(block.parameter(i));
        }
      }
    }
    return carried;
  }

  /** Builds their copies. A block's parameters may swap places, so all are read first. */
  void carry(List<Parameter> carried) {
    for (Block block : carried.stream().map(Parameter::block).distinct().toList()) {
      builder.before(Objects.requireNonNull(block.first()));
      List<Runnable> writes = new ArrayList<>();
      for (Parameter parameter : carried) {
        if (parameter.block() == block) {
          writes.add(readCarried(parameter));
        }
      }
      writes.forEach(Runnable::run);
    }
  }

  private Runnable readCarried(Parameter parameter) {
    FlatLayout struct = layoutOf(parameter);
    Reference given = references.of(parameter);
    Value place = newPlace(struct);
    Value stays = needsNoCopy(given);
    List<Value> leaves = read(struct, builder.op(Op.SELECT, stays, place, given.address()));
    Value address = builder.op(Op.SELECT, stays, given.address(), place);
    references.define(parameter, new Reference(address, given.length(), given.klass()));
    return () -> write(struct, place, leaves);
  }

  /** A part of the frame that nothing else uses. */
  Value newPlace(FlatLayout struct) {
    int bytes = Math.ceilDiv(struct.bytes(), Long.BYTES) * Long.BYTES;
    return builder.opWith(Op.FRAME_ADDRESS, new FrameArea("struct " + places++, bytes));
  }

  /**
   * The address of a struct that is safe to keep: its own if it is null or lasts, and else that of
   * a copy.
   *
   * @param memory builds the place for the copy
   */
  Value kept(FlatLayout struct, Reference value, Supplier<Value> memory) {
    Value stays = needsNoCopy(value);
    if (stays.is(1)) {
      return value.address();
    }
    Join join = new Join(builder);
    join.arriveIf(stays, 0.5, value.address());
    Value copy = memory.get();
    copy(struct, value.address(), copy);
    join.arrive(copy);
    return join.finishWithValue();
  }

  private Value needsNoCopy(Reference value) {
    return builder.op(
        Op.OR,
        builder.compare(Condition.EQ, value.address(), 0),
        builder.compare(Condition.NE, value.length(), 0));
  }

  void copy(FlatLayout struct, Value from, Value to) {
    write(struct, to, read(struct, from));
  }

  private List<Value> read(FlatLayout struct, Value address) {
    List<Value> leaves = new ArrayList<>();
    for (FlatLayout.Leaf leaf : struct.leaves()) {
      leaves.add(builder.opWith(Op.LOAD, accessOf(leaf), address, builder.i64(0)));
    }
    return leaves;
  }

  void write(FlatLayout struct, Value address, List<Value> leaves) {
    for (int i = 0; i < leaves.size(); i++) {
      Access access = accessOf(struct.leaves().get(i));
      builder.opWith(Op.STORE, access, address, builder.i64(0), leaves.get(i));
    }
  }

  private static Access accessOf(FlatLayout.Leaf leaf) {
    return Access.plain(leaf.storage(), leaf.offset(), Access.ANY);
  }
}
