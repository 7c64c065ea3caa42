package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import java.lang.classfile.Opcode;
import org.jspecify.annotations.Nullable;

/** What happens on the way into a method and on its return. */
final class Boundary {
  private Boundary() {}

  static void enter(Parse parse, Value[] arguments) {
    int local = 0;
    for (Value argument : arguments) {
      parse.frame.setSlot(local, argument);
      local += Frame.width(argument.kind());
    }
    parse.frame.prune(parse.node);
    Monitors.takeMethodLock(parse, arguments);
    if (parse.method.is(JavaMethod.Trait.CONSTRUCTOR) && arguments.length > 0) {
      parse.underConstruction = arguments[0];
      parse.finalizable = parse.method.holder().superclass() == null ? arguments[0] : null;
    }
    parse.counting.entry(parse);
    parse.flowTo(parse.node, parse.frame, 1);
  }

  static void leave(Parse parse, Opcode opcode) {
    if (parse.finalizable != null) {
      registerFinalizer(parse, parse.finalizable);
    }
    Value result =
        opcode == Opcode.RETURN
            ? null
            : Arithmetic.narrow(parse.builder, parse.frame.pop(), parse.method.result());
    Monitors.releaseMethodLock(parse);
    if (parse.method.is(JavaMethod.Trait.CONSTRUCTOR)) {
      parse.constructed.add(parse.builder.leave());
    } else {
      exit(parse, result);
    }
  }

  /** Ends a constructor's returning paths, so that its final fields are seen before the object. */
  static void finishConstructor(Parse parse) {
    for (int i = 0; i < parse.constructed.size(); i++) {
      parse.builder.at(parse.constructed.get(i));
      Value object = parse.underConstruction;
      // Before code that is entered in its middle, the interpreter may have written such fields.
      if (parse.wroteFinal || object == null) {
        Value[] operands = object == null ? new Value[0] : new Value[] {object};
        parse.builder.append(Op.FENCE, Type.VOID, Ordering.STORE_STORE, null, operands);
      }
      exit(parse, null);
    }
  }

  private static void exit(Parse parse, @Nullable Value result) {
    if (parse.site != null) {
      parse.site.returns(result);
    } else if (result == null) {
      parse.builder.exit(Op.RETURN);
    } else {
      parse.builder.exit(Op.RETURN, result);
    }
  }

  private static void registerFinalizer(Parse parse, Value object) {
    JavaClass bound = object.type().bound();
    JavaClass type = bound == null || bound.isInterface() ? parse.method.holder() : bound;
    if (!type.assumeNoFinalizer(object.type().exact())) {
      // The interpreter's return reads the receiver, though no bytecode does.
      parse.frame.setSlot(0, object);
      parse.builder.append(Op.REGISTER_FINALIZER, Type.VOID, null, parse.state(), object);
      Block handler = parse.outerHandler();
      if (handler != null) {
        parse.builder.catchInto(handler);
      }
    }
  }
}
