package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.model.VmField;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Dominators;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The arenas that the code may still take for open at each allocation, that of an exception too.
 *
 * <p>A test that an arena is open is a plain read, which may leave a loop. So when a shared arena
 * closes, HotSpot deoptimizes scoped code that it finds at a poll. It does not do that to code that
 * waits for memory or for an exception, since a stub's frame is on top. There the code has to test
 * again by itself. After a call nothing is needed, because no read is reused across one.
 */
final class OpenSessions {
  private static final String STATE = "jdk.internal.foreign.MemorySessionImpl::state";

  /** The reads of a session's state. Sets of them are by their places here. */
  private final List<Instruction> tests = new ArrayList<>(0);

  private final IdentityHashMap<Instruction, Integer> numbers = new IdentityHashMap<>(0);
  private final IdentityHashMap<Instruction, List<Value>> sessions = new IdentityHashMap<>(0);

  OpenSessions(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.FIELD_GET && isOfState(at)) {
          numbers.put(at, tests.size());
          tests.add(at);
        }
      }
    }
    if (!tests.isEmpty()) {
      follow(function);
    }
  }

  /** Builds whether a condition holds, and all the allocation's sessions are still open. */
  Value andStillOpen(Value condition, Instruction allocation, Memory memory) {
    Builder builder = memory.builder;
    Value all = condition;
    for (Value session : sessions.getOrDefault(allocation, List.of())) {
      int offset = tests.getFirst().attribute(VmField.class).offset();
      Value state = memory.load(Storage.INT, session.current(), offset, Access.ANY);
      all = builder.op(Op.AND, all, builder.compare(Condition.GE, state, 0));
    }
    return all;
  }

  private static boolean isOfState(Instruction access) {
    return access.attribute(VmField.class).aliasClass().equals(STATE);
  }

  /** Carries each test forward along all paths, until nothing more arrives anywhere. */
  private void follow(Function function) {
    Dominators dominators = function.dominators();
    @Nullable BitSet[] atEnd = new BitSet[function.blockCount()];
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Block block : function.blocks()) {
        BitSet trusted = new BitSet();
        for (int i = 0; i < block.predecessorCount(); i++) {
          trusted.or(
              Objects.requireNonNullElse(atEnd[block.predecessor(i).source().id()], trusted));
        }
        // A session that this block, or one below it, defines anew has not been tested yet.
        for (int i = trusted.nextSetBit(0); i >= 0; i = trusted.nextSetBit(i + 1)) {
          trusted.set(i, isDefinedAbove(tests.get(i).operand(0), block, dominators));
        }
        walk(block, trusted);
        changed |= !trusted.equals(atEnd[block.id()]);
        atEnd[block.id()] = trusted;
      }
    }
  }

  private static boolean isDefinedAbove(Value session, Block block, Dominators dominators) {
    if (session instanceof Constant) {
      return true;
    }
    Block home =
        session instanceof Parameter given ? given.block() : ((Instruction) session).block();
    return home != block && dominators.dominates(home, block);
  }

  private void walk(Block block, BitSet trusted) {
    for (Instruction at = block.first(); at != null; at = at.next()) {
      Integer number = at.op() == Op.FIELD_GET ? numbers.get(at) : null;
      if (number != null) {
        trusted.set(number);
      } else if (at.op() == Op.INVOKE || (at.op() == Op.FIELD_SET && isOfState(at))) {
        trusted.clear();
      } else if (at.effect() == Effect.ALLOCATES && !trusted.isEmpty()) {
        sessions.put(at, sessionsOf(trusted));
      }
    }
  }

  private List<Value> sessionsOf(BitSet trusted) {
    List<Value> distinct = new ArrayList<>(2);
    for (int i = trusted.nextSetBit(0); i >= 0; i = trusted.nextSetBit(i + 1)) {
      if (!distinct.contains(tests.get(i).operand(0))) {
        distinct.add(tests.get(i).operand(0));
      }
    }
    return distinct;
  }
}
