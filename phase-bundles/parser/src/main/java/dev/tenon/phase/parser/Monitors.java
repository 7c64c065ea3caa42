package dev.tenon.phase.parser;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaMethod;
import java.lang.classfile.Opcode;

/**
 * Locks. They are known to nest, so what is released is always the frame's last lock, whichever
 * value the bytecode names.
 */
final class Monitors {
  private Monitors() {}

  static void build(Parse parse, Opcode opcode) {
    if (opcode == Opcode.MONITOREXIT) {
      parse.frame.drop(1);
      unlock(parse);
    } else if (Checks.nonNull(parse, 1)) {
      lock(parse, parse.frame.pop(), parse.code.next(parse.bci()));
    }
  }

  /** Takes the lock of a synchronized method, whose arguments are in the frame. */
  static void takeMethodLock(Parse parse, Value[] arguments) {
    if (parse.method.is(JavaMethod.Trait.SYNCHRONIZED)) {
      Value object =
          parse.method.is(JavaMethod.Trait.STATIC)
              ? parse.builder.function().literal(parse.method.holder().mirror())
              : arguments[0];
      lock(parse, object, 0);
    }
  }

  static void releaseMethodLock(Parse parse) {
    if (parse.method.is(JavaMethod.Trait.SYNCHRONIZED)) {
      unlock(parse);
    }
  }

  private static void lock(Parse parse, Value object, int nextBci) {
    parse.frame.pushLock(object);
    FrameState after =
        parse.frame.state(parse.method, nextBci, FrameState.Mode.BEFORE, parse.caller);
    parse.builder.append(Op.LOCK, Type.VOID, null, after, object);
  }

  private static void unlock(Parse parse) {
    Value object = parse.frame.popLock();
    int held = parse.frame.lockCount() + (parse.caller == null ? 0 : parse.caller.lockDepth());
    parse.builder.append(Op.UNLOCK, Type.VOID, held, null, object);
  }
}
