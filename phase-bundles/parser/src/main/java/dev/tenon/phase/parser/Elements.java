package dev.tenon.phase.parser;

import dev.tenon.ir.Builder;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;
import java.lang.classfile.Opcode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The length and the elements of arrays. */
final class Elements {
  /** In the order of the opcodes, for loads and for stores. */
  private static final Storage[] STORAGES = {
    Storage.INT, Storage.LONG, Storage.FLOAT, Storage.DOUBLE,
    Storage.REF, Storage.BYTE, Storage.CHAR, Storage.SHORT
  };

  private Elements() {}

  static void length(Parse parse) {
    if (Checks.nonNull(parse, 1)) {
      parse.frame.push(lengthOf(parse, parse.frame.pop()));
    }
  }

  static Value lengthOf(Parse parse, Value array) {
    return parse.builder.emit(Op.ARRAY_LENGTH, Type.LENGTH, null, null, array);
  }

  static void load(Parse parse, Opcode opcode) {
    Storage storage = STORAGES[opcode.bytecode() - Opcode.IALOAD.bytecode()];
    if (Checks.element(parse, 2)) {
      if (storage == Storage.REF && FlatElements.mayBeFlat(parse, 2)) {
        FlatElements.load(parse);
        return;
      }
      Value index = parse.frame.pop();
      Value array = parse.frame.pop();
      Type type = storage == Storage.REF ? elementType(array) : Type.of(storage);
      parse.frame.push(parse.builder.emit(Op.ARRAY_GET, type, storage, null, array, index));
    }
  }

  static void store(Parse parse, Opcode opcode) {
    Storage storage = STORAGES[opcode.bytecode() - Opcode.IASTORE.bytecode()];
    if (!Checks.element(parse, 2 + storage.slots())
        || (storage == Storage.REF && !checkStore(parse))) {
      return;
    }
    if (storage == Storage.REF && FlatElements.mayBeFlat(parse, 3)) {
      FlatElements.store(parse);
      return;
    }
    Value value = parse.frame.pop();
    Value index = parse.frame.pop();
    Value array = parse.frame.pop();
    if (storage == Storage.BYTE) {
      value = byteOrBoolean(parse, array, value);
    }
    parse.builder.opWith(Op.ARRAY_SET, storage, array, index, value);
  }

  static @Nullable JavaClass component(Value array) {
    JavaClass bound = array.type().bound();
    return bound == null ? null : bound.component();
  }

  /** Stores into arrays are checked, so here even an interface is certain. */
  static Type elementType(Value array) {
    JavaClass component = component(array);
    return component == null || component.storage() != Storage.REF
        ? Type.REF
        : Type.object(component, false, Type.Nullness.MAYBE);
  }

  /** {@code bastore} keeps one bit for a boolean array, and eight for a byte array. */
  private static Value byteOrBoolean(Parse parse, Value array, Value value) {
    JavaClass component = component(array);
    if (component != null && component.storage() == Storage.BYTE) {
      return value;
    }
    Builder builder = parse.builder;
    Value bit = Arithmetic.narrow(builder, value, Storage.BOOLEAN);
    if (bit == value || component != null) {
      return bit;
    }
    JavaClass booleans = parse.compilation.wellKnown("boolean").array();
    return builder.op(Op.SELECT, builder.opWith(Op.HAS_CLASS, booleans, array), bit, value);
  }

  private static boolean checkStore(Parse parse) {
    if (parse.frame.peek(1).type().isNull()) {
      return true;
    }
    JavaClass component = component(parse.frame.peek(3));
    if (component != null) {
      JavaClass seen = TypeTests.onlyClassSeen(parse);
      boolean fits = fits(parse.frame.peek(1), component);
      if (fits || (seen != null && seen.isSubtypeOf(component))) {
        if (!betOnDeclaredClass(parse)) {
          return false;
        }
        if (parse.frame.peek(3).type().exact()) {
          if (!fits && !TypeTests.applyProfile(parse, component)) {
            return false;
          }
          if (fits(parse.frame.peek(1), component)) {
            return true;
          }
        }
      }
    }
    Value value = parse.frame.peek(1);
    Value holds = parse.builder.op(Op.CAN_STORE, parse.frame.peek(3), value);
    return Checks.require(parse, holds, Trap.Reason.STORE_CHECK, value);
  }

  private static boolean fits(Value value, JavaClass component) {
    boolean anything =
        component.superclass() == null && component.name().equals("java.lang.Object");
    return anything || value.type().isWithin(Type.object(component, false, Type.Nullness.MAYBE));
  }

  /** Most arrays are of just the class that they are declared with, which settles a store check. */
  private static boolean betOnDeclaredClass(Parse parse) {
    Value array = parse.frame.peek(3);
    JavaClass declared = Objects.requireNonNull(array.type().bound());
    Trap bet = array.type().exact() ? null : parse.bet(Trap.Reason.CAST_CHECK);
    if (bet == null) {
      return true;
    }
    Value holds = parse.builder.opWith(Op.HAS_CLASS, declared, array);
    return Checks.sharpen(parse, 3, Checks.guard(parse, holds, bet, array, Type.exactly(declared)));
  }
}
