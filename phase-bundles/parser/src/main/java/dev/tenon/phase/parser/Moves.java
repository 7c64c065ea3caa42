package dev.tenon.phase.parser;

import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Null;
import java.lang.classfile.Opcode;
import java.util.Objects;

/** Constants, locals and the operand stack. A local is forgotten at its last use. */
final class Moves {
  private Moves() {}

  static void constant(Parse parse, Opcode opcode) {
    int bci = parse.bci();
    int number = opcode.bytecode();
    Object literal =
        switch (opcode) {
          case ACONST_NULL -> Null.NULL;
          case LCONST_0, LCONST_1 -> Long.valueOf(number - Opcode.LCONST_0.bytecode());
          case FCONST_0, FCONST_1, FCONST_2 -> Float.valueOf(number - Opcode.FCONST_0.bytecode());
          case DCONST_0, DCONST_1 -> Double.valueOf(number - Opcode.DCONST_0.bytecode());
          case BIPUSH -> Integer.valueOf(parse.code.s1(bci + 1));
          case SIPUSH -> Integer.valueOf(parse.code.s2(bci + 1));
          case LDC, LDC_W, LDC2_W -> parse.bytecode.literalAt(bci);
          default -> Integer.valueOf(number - Opcode.ICONST_0.bytecode());
        };
    if (literal == null) {
      parse.unresolved();
    } else {
      parse.frame.push(parse.builder.function().literal(literal));
    }
  }

  static void load(Parse parse) {
    parse.frame.push(local(parse));
    forgetIfDead(parse);
  }

  static void store(Parse parse, Value value) {
    parse.frame.setLocal(parse.code.local(parse.bci()), value);
    forgetIfDead(parse);
  }

  private static void forgetIfDead(Parse parse) {
    if (parse.node.isLastUse(parse.bci())) {
      parse.frame.forget(parse.code.local(parse.bci()));
    }
  }

  static void increment(Parse parse) {
    store(parse, parse.builder.op(Op.ADD, local(parse), parse.code.increment(parse.bci())));
  }

  /** The local that the current instruction reads. */
  static Value local(Parse parse) {
    return Objects.requireNonNull(parse.frame.slot(parse.code.local(parse.bci())));
  }

  static void shuffle(Frame frame, Opcode opcode) {
    switch (opcode) {
      case POP -> frame.drop(1);
      case POP2 -> frame.drop(2);
      case SWAP -> {
        frame.duplicate(1, 1);
        frame.drop(1);
      }
      default -> {
        // dup, dup_x1, dup_x2, then the same three for two slots.
        int form = opcode.bytecode() - Opcode.DUP.bytecode();
        frame.duplicate(1 + form / 3, form % 3);
      }
    }
  }
}
