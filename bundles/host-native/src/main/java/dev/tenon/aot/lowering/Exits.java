package dev.tenon.aot.lowering;

import dev.tenon.aot.program.NativeProgram;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The ways out of a function. All failures share one, and each frees what was allocated. */
final class Exits {
  /** What a block on the chain needs for its link. It keeps the alignment that C gives. */
  static final int LINK_BYTES = 16;

  /** Holds the newest of a chain of blocks, each of which starts with the one before. */
  private static final FrameArea CHAIN = new FrameArea("allocations", Long.BYTES);

  private static final Symbol FREE = new Symbol("free");

  private final Builder builder;
  private final Convention convention;
  private final NativeProgram program;
  private final Block failure;
  private final Instruction placeholder;
  private final Map<Constant, Block> byCode = new HashMap<>();
  private final List<Instruction> returns = new ArrayList<>();
  private final List<FrameArea> owners = new ArrayList<>();
  private boolean hasChain;

  Exits(Builder builder, Convention convention, NativeProgram program) {
    this.builder = builder;
    this.convention = convention;
    this.program = program;
    this.failure = builder.function().newBlock();
    failure.addParameter(Type.I32);
    // What finish() builds takes the place of this, as of the function's own returns.
    placeholder =
        new Builder(builder.function()).at(failure).terminate(Op.RETURN, null, null, new Value[0]);
  }

  /** Leaves the function with an exception if the condition holds, whatever handlers it has. */
  void failIf(Value condition, Class<? extends Throwable> exception) {
    if (!condition.is(0)) {
      int code = program.ids().of(program.universe().of(exception));
      builder.leaveIf(condition, Builder.RARE, blockFor(builder.i32(code)));
    }
  }

  /** Leaves it with an error code unless that is zero. */
  void failUnlessZero(Value code) {
    builder.leaveIf(builder.compare(Condition.NE, code, 0), Builder.RARE, failure, code);
  }

  /** Replaces an {@code unwind}. */
  void unwind(Instruction unwind, Value code) {
    builder.before(unwind);
    if (code instanceof Constant known) {
      builder.jump(blockFor(known));
    } else {
      builder.jump(failure, code);
    }
  }

  private Block blockFor(Constant code) {
    return byCode.computeIfAbsent(
        code,
        _ -> {
          Block block = builder.function().newBlock();
          new Builder(builder.function()).at(block).jump(failure, code);
          return block;
        });
  }

  /** Notes a {@code return}, which {@link #finish} replaces. */
  void returns(Instruction exit) {
    returns.add(exit);
  }

  /** A new word of the frame for an address that is to be freed. It is null at first. */
  FrameArea newOwner() {
    owners.add(new FrameArea("allocation " + owners.size(), Long.BYTES));
    return owners.getLast();
  }

  void free(FrameArea owner) {
    FREE.call(builder, Type.VOID, addressAt(builder.opWith(Op.FRAME_ADDRESS, owner)));
  }

  /** Has a block freed at the exits, beside all others. Gives the address after its link. */
  Value chain(Value block) {
    hasChain = true;
    Value newest = addressAt(builder.opWith(Op.FRAME_ADDRESS, CHAIN));
    builder.opWith(Op.STORE, ownerAccess(), block, builder.i64(0), newest);
    own(CHAIN, block);
    return builder.op(Op.ADD, block, LINK_BYTES);
  }

  private Value addressAt(Value place) {
    return builder.opWith(Op.LOAD, ownerAccess(), place, builder.i64(0));
  }

  private void freeAll() {
    owners.forEach(this::free);
    if (hasChain) {
      Block head = builder.function().newBlock();
      Block done = builder.function().newBlock();
      Value block = head.addParameter(Type.I64);
      builder.jump(head, addressAt(builder.opWith(Op.FRAME_ADDRESS, CHAIN)));
      builder.at(head).leaveIf(builder.compare(Condition.EQ, block, 0), 0.1, done);
      Value older = addressAt(block);
      FREE.call(builder, Type.VOID, block);
      builder.jump(head, older);
      builder.at(done);
    }
  }

  void own(FrameArea owner, Value address) {
    Value slot = builder.opWith(Op.FRAME_ADDRESS, owner);
    builder.opWith(Op.STORE, ownerAccess(), slot, builder.i64(0), address);
  }

  private static Access ownerAccess() {
    return Access.plain(Storage.LONG, 0, "owners");
  }

  /** Builds them, now that all allocations are known. */
  void finish() {
    for (Instruction exit : returns) {
      builder.before(exit);
      Value returned = convention.deliver(exit.operandCount() == 0 ? null : exit.operand(0), this);
      freeAll();
      builder.exit(Op.RETURN, returned == null ? new Value[0] : new Value[] {returned});
    }
    builder.before(placeholder);
    freeAll();
    convention.fail(failure.parameter(0));
    builder.before(Objects.requireNonNull(builder.function().entry().first()));
    owners.forEach(owner -> own(owner, builder.i64(0)));
    if (hasChain) {
      own(CHAIN, builder.i64(0));
    }
  }
}
