package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.phase.parser.flow.Node;
import dev.tenon.phase.parser.flow.Subroutines;
import dev.tenon.phase.parser.flow.WrittenKinds;
import dev.tenon.plugin.Declined;
import java.lang.classfile.Opcode;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entry for on-stack replacement: it takes the live locals and the locks from the interpreter's
 * saved frame.
 *
 * <p>References come with no type. That is safe, since the code is verified, but slow. So each is
 * guarded to be what the nearest store above the loop, or else the signature, put there.
 */
final class Replacement {
  private Replacement() {}

  static void enter(Parse parse, Value buffer) {
    Builder builder = parse.builder;
    List<Node> entries = parse.graph.entries();
    int depth = entries.getFirst().lockDepth();
    int locks = depth + (parse.method.is(JavaMethod.Trait.SYNCHRONIZED) ? 1 : 0);
    for (int lock = 0; lock < locks; lock++) {
      parse.frame.pushLock(builder.append(Op.OSR_LOCK, Type.NON_NULL, lock, null, buffer));
    }
    Frame locked = parse.frame;
    for (int i = 0; i < entries.size() - 1; i++) {
      Block side = builder.function().newBlock();
      builder.leaveIf(isCalledLike(builder, entries.get(i), buffer), 0.5, side);
      Block onward = builder.leave();
      builder.at(side);
      enterAt(parse, entries.get(i), locked.copy(), buffer);
      builder.at(onward);
    }
    enterAt(parse, entries.getLast(), locked, buffer);
  }

  /** Whether the saved return addresses are those of this copy of a subroutine. */
  private static Value isCalledLike(Builder builder, Node entry, Value buffer) {
    Value all = builder.bool(true);
    for (Subroutines.Call call : Subroutines.around(entry)) {
      Value address = builder.append(Op.OSR_LOCAL, Type.I32, localOf(call), null, buffer);
      all = builder.op(Op.AND, all, builder.compare(Condition.EQ, address, call.next().start()));
    }
    return all;
  }

  /** The return address that a local holds in this copy of a subroutine. */
  private static int returnAddress(Node entry, int local) {
    int address = 0;
    for (Subroutines.Call call : Subroutines.around(entry)) {
      address = localOf(call) == local ? call.next().start() : address;
    }
    return address;
  }

  private static int localOf(Subroutines.Call call) {
    if (call.local() < 0) {
      throw new Declined("loop in a subroutine that hides its return address", false);
    }
    return call.local();
  }

  private static void enterAt(Parse parse, Node entry, Frame frame, Value buffer) {
    Builder builder = parse.builder;
    BitSet references = parse.bytecode.referenceLocals(entry.start());
    if (parse.compilation.showsLocals()) {
      takeDeadLocals(parse, entry, frame, buffer, references);
    }
    for (int local = 0; local < frame.localCount(); local++) {
      if (entry.isLive(local)) {
        int reader = parse.graph.readerOf(local, entry);
        Kind kind = parse.code.localKind(reader);
        if (parse.code.opcode(reader) == Opcode.RET) {
          frame.setLocal(local, builder.i32(returnAddress(entry, local)));
        } else if (kind == Kind.REF && !references.get(local)) {
          // The interpreter may know better that a reference is dead, and then it may be stale.
          frame.setLocal(local, builder.constant(kind, 0));
        } else {
          frame.setLocal(local, builder.append(Op.OSR_LOCAL, Type.of(kind), local, null, buffer));
        }
      }
    }
    builder.append(Op.OSR_END, Type.VOID, null, null, buffer);
    parse.node = entry;
    parse.frame = frame;
    parse.moveTo(entry.start());
    Trap bet = parse.bet(Trap.Reason.OSR_TYPE);
    if (bet != null) {
      guardTypes(parse, bet);
    }
    parse.flowTo(entry, frame, 1);
  }

  /** A wrong guess at a primitive's kind gives bits that nobody reads. References must be sure. */
  private static void takeDeadLocals(
      Parse parse, Node entry, Frame frame, Value buffer, BitSet references) {
    @Nullable Kind[] kinds = WrittenKinds.at(entry, parse.graph, parse.method, frame.localCount());
    for (int local = 0; local < kinds.length; local++) {
      Kind kind = kinds[local];
      if (kind != null && !entry.isLive(local) && (kind == Kind.REF) == references.get(local)) {
        frame.setLocal(
            local, parse.builder.append(Op.OSR_LOCAL, Type.of(kind), local, null, buffer));
      }
    }
  }

  private static void guardTypes(Parse parse, Trap bet) {
    Builder builder = parse.builder;
    @Nullable Type[] expected = expectedTypes(parse);
    for (int local = 0; local < expected.length; local++) {
      Value value = parse.node.isLive(local) ? parse.frame.slot(local) : null;
      Type type = expected[local];
      if (value == null || type == null || !value.is(Op.OSR_LOCAL) || value.kind() != Kind.REF) {
        continue;
      }
      JavaClass bound = type.bound();
      Value holds =
          bound == null
              ? builder.compare(Condition.NE, value, 0)
              : builder.opWith(Op.INSTANCE_OF, bound, value);
      if (!type.isNonNull()) {
        holds = builder.op(Op.OR, holds, builder.compare(Condition.EQ, value, 0));
      }
      if (bound != null || type.isNonNull()) {
        parse.frame.setSlot(local, builder.guard(holds, bet, parse.state(), value, type));
      }
    }
  }

  private static @Nullable Type[] expectedTypes(Parse parse) {
    JavaMethod method = parse.method;
    @Nullable Type[] types = new Type[parse.frame.localCount()];
    int local = 0;
    for (int i = 0; i < method.parameters().size(); i++) {
      Storage storage = method.parameters().get(i);
      if (storage == Storage.REF) {
        Type type = Type.declared(storage, method.parameterType(i));
        boolean receiver = i == 0 && !method.is(JavaMethod.Trait.STATIC);
        types[local] = receiver ? type.withNullness(Type.Nullness.NEVER) : type;
      }
      local += storage.slots();
    }
    int previous = 0;
    for (int bci = 0; bci < parse.bci(); bci = parse.code.next(bci)) {
      if (parse.code.writesLocal(bci)) {
        boolean reference = parse.code.localKind(bci) == Kind.REF;
        types[parse.code.local(bci)] = reference ? pushedBy(parse, previous) : null;
      }
      previous = bci;
    }
    // A local that changes below the header loses its type there anyway.
    for (int bci = parse.bci(); bci < parse.code.length(); bci = parse.code.next(bci)) {
      if (parse.code.writesLocal(bci)) {
        types[parse.code.local(bci)] = null;
      }
    }
    return types;
  }

  private static @Nullable Type pushedBy(Parse parse, int bci) {
    Opcode opcode = parse.code.opcode(bci);
    return switch (opcode.kind()) {
      case NEW_PRIMITIVE_ARRAY, NEW_REF_ARRAY, NEW_MULTI_ARRAY ->
          Type.object(Allocations.arrayClass(parse, bci), false, Type.Nullness.NEVER);
      case TYPE_CHECK -> Type.object(parse.bytecode.classAt(bci), false, Type.Nullness.MAYBE);
      case FIELD_ACCESS -> {
        JavaField field = parse.bytecode.fieldAt(bci);
        boolean reads = opcode == Opcode.GETFIELD || opcode == Opcode.GETSTATIC;
        yield field == null || !reads ? null : Type.declared(field.storage(), field.type());
      }
      case INVOKE -> resultOf(parse.bytecode.callAt(bci));
      default -> null;
    };
  }

  /** A constructor is taken to leave its object on the stack, as it does after {@code new}. */
  private static @Nullable Type resultOf(Bytecode.@Nullable Call call) {
    if (call == null) {
      return null;
    }
    return call.method().is(JavaMethod.Trait.CONSTRUCTOR)
        ? Type.object(call.referenced(), false, Type.Nullness.NEVER)
        : Calls.resultType(call.method());
  }
}
