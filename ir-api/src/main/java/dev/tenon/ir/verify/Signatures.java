package dev.tenon.ir.verify;

import dev.tenon.ir.Access;
import dev.tenon.ir.Box;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Extension;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Description;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The rules of a single instruction: its level, attribute, state, operands and result. */
final class Signatures {
  private final Function function;
  private final boolean javaLevel;
  private final boolean lowered;
  private final boolean reshaped;

  Signatures(Function function, Set<String> properties) {
    this.function = function;
    this.lowered = properties.contains(Description.LOWERED);
    this.javaLevel = !lowered && properties.contains(Description.JAVA_LEVEL);
    this.reshaped = properties.contains(Description.RESHAPED);
  }

  void check(Instruction at) {
    Op op = at.op();
    require(at, !lowered || op.level() != Op.Level.JAVA, "a Java op is left after lowering");
    require(at, !javaLevel || op.level() != Op.Level.LOW, "a low op comes before lowering");
    Class<?> attribute = op.attribute();
    if (attribute == null) {
      require(at, at.attribute() == null, "the op takes no attribute");
    } else if (!attribute.isInstance(at.attribute())) {
      throw new InvalidIrException(
          at, "its attribute must be of class " + attribute.getSimpleName());
    }
    require(at, at.state() != null || !op.needsState(), "it needs a frame state");
    require(at, at.state() == null || op.allowsState(), "the op takes no frame state");
    require(at, at.edgeCount() == 0 || op.isTerminator(), "only a terminator has edges");
    checkLetters(at);
    checkParticulars(at);
    VectorSignatures.check(at);
    if (reshaped) {
      require(at, at.refined() == null, "a refinement is left after reshaping");
      require(
          at,
          !(at.attribute() instanceof Extension extension)
              || extension.belongsTo(at.block().function().compilation().machine()),
          "an extension is left after reshaping");
    }
  }

  private static void checkLetters(Instruction at) {
    String letters = at.op().operandLetters();
    boolean open = letters.endsWith("*");
    int fixed = letters.length() - (open ? 1 : 0);
    if (!open || at.operandCount() < fixed) {
      requireCount(at, fixed);
    }
    for (int i = 0; i < at.operandCount(); i++) {
      Kind kind = at.operand(i).kind();
      if (kind == Kind.VOID) {
        throw new InvalidIrException(at, "operand " + i + " has no value");
      }
      if (i < fixed && !fits(at, letters.charAt(i), kind)) {
        throw new InvalidIrException(at, "operand " + i + " cannot be " + word(kind));
      }
    }
    if (!fits(at, at.op().resultLetter(), at.kind())) {
      throw new InvalidIrException(at, "its result cannot be " + word(at.kind()));
    }
  }

  private static boolean fits(Instruction at, char letter, Kind kind) {
    return switch (letter) {
      case 'v' -> kind == Kind.VOID;
      case 'b' -> kind == Kind.I1;
      case 'i' -> kind == Kind.I32;
      case 'l' -> kind == Kind.I64;
      case 'r' -> kind == Kind.REF;
      case 'n' -> kind == Kind.NARROW;
      case 'p' -> kind == Kind.REF || kind == Kind.I64;
      case 'M' -> kind != Kind.VOID && kind == Kind.of(Op.storage(at.attribute(Object.class)));
      case 'I' -> kind.isInteger() && kind != Kind.I1 && agrees(at, letter, kind);
      case 'B' -> kind.isInteger() && agrees(at, letter, kind);
      case 'F' -> kind.isFloat() && agrees(at, letter, kind);
      case 'V' -> kind.isVector() && agrees(at, letter, kind);
      case 'w', 'm', 'd' -> kind.isVector();
      case 'T' -> agrees(at, letter, kind);
      default -> true;
    };
  }

  /** Whether a kind is that of the first operand with this capital. */
  private static boolean agrees(Instruction at, char capital, Kind kind) {
    int first = at.op().operandLetters().indexOf(capital);
    return first < 0 || at.operand(first).kind() == kind;
  }

  private static void checkRoutine(Instruction at) {
    Routine routine = at.attribute(Routine.class);
    requireCount(at, routine.operandCount());
    for (int i = 0; i < at.operandCount(); i++) {
      if (at.operand(i).kind() != routine.operandKind(i)) {
        throw new InvalidIrException(
            at, "operand " + i + " must be " + word(routine.operandKind(i)));
      }
    }
    requireResult(at, routine.result());
  }

  /** What the letters of a signature cannot say. */
  private void checkParticulars(Instruction at) {
    switch (at.op()) {
      case CMP -> {
        Condition condition = at.attribute(Condition.class);
        boolean equality = condition == Condition.EQ || condition == Condition.NE;
        require(at, equality || !at.operand(0).kind().isReference(), "references have no order");
        require(at, !at.operand(0).kind().isVector(), "vectors are compared by compare_lanes");
      }
      case FCONVERT -> requireResult(at, at.operand(0).kind() == Kind.F32 ? Kind.F64 : Kind.F32);
      case BITCAST -> {
        Kind from = at.operand(0).kind();
        Kind to = at.kind();
        boolean crosses = from.isFloat() ? to.isInteger() : from.isInteger() && to.isFloat();
        require(
            at,
            crosses && from.bits() == to.bits(),
            "it must go between an integer and a float of one width");
      }
      case GUARD -> {
        require(at, at.operandCount() <= 2, "it refines at most one value");
        requireResult(at, at.operandCount() == 2 ? at.operand(1).kind() : Kind.VOID);
      }
      case RETURN -> {
        requireCount(at, function.result() == Kind.VOID ? 0 : 1);
        requireAll(at, function.result());
      }
      case FIELD_GET, FIELD_SET -> checkField(at);
      case FLAT_GET, FLAT_SET -> {
        FlatAccess access = at.attribute(FlatAccess.class);
        FlatLayout.Leaf leaf = access.layout().leafAt(access.offset());
        require(
            at,
            leaf != null && leaf.offset() == access.offset() && leaf.storage() == access.storage(),
            "the element has no such field at that offset");
      }
      case VECTOR_FLAT_GET, VECTOR_FLAT_SET -> {
        for (FlatLayout.Leaf leaf : at.attribute(FlatAccess.class).layout().leaves()) {
          require(at, leaf.storage() != Storage.REF, "the elements hold references");
        }
      }
      case WORD_IS, WORD_CLASS, CLASS_ID ->
          require(at, !reshaped, "an op on class words is left after reshaping");
      case INVOKE -> checkInvoke(at);
      case ROUTINE -> checkRoutine(at);
      case NEW -> require(at, !at.attribute(JavaClass.class).isArray(), "the class is an array");
      case BOX -> {
        JavaClass type = at.attribute(JavaClass.class);
        require(at, Box.of(type) != null && type.field("value") != null, "the class is no box");
        requireAll(at, Kind.of(Box.field(type).storage()));
      }
      case FENCE -> {
        require(at, at.operandCount() <= (lowered ? 0 : 1), "it has too many operands");
        requireAll(at, Kind.REF);
      }
      case NEW_ARRAY, NEW_MULTI_ARRAY -> {
        JavaClass type = at.attribute(JavaClass.class);
        require(at, at.operandCount() > 0, "it needs a length");
        requireAll(at, Kind.I32);
        for (int i = 0; i < at.operandCount(); i++) {
          type = type.component();
          if (type == null) {
            throw new InvalidIrException(at, "the class has fewer dimensions than lengths");
          }
        }
      }
      case CALL -> {
        require(at, at.kind() != Kind.I1, "an i1 is never passed");
        for (int i = 0; i < at.operandCount(); i++) {
          require(at, at.operand(i).kind() != Kind.I1, "an i1 is never passed");
        }
      }
      case CAS, SWAP, UNSAFE_CAS, UNSAFE_SWAP, FETCH_ADD, UNSAFE_ADD -> {
        boolean adds = at.op() == Op.FETCH_ADD || at.op() == Op.UNSAFE_ADD;
        require(at, !adds || at.kind().isInteger(), "only integers can be added");
        require(
            at,
            at.attribute(Access.class).storage().bytes() >= 4 && !at.kind().isFloat(),
            "an atomic op takes an int, a long or a reference");
      }
      default -> {}
    }
  }

  private static void checkField(Instruction at) {
    JavaField field = at.attribute(JavaField.class);
    int objects = field.isStatic() ? 0 : 1;
    requireCount(at, objects + (at.op() == Op.FIELD_SET ? 1 : 0));
    for (int i = 0; i < at.operandCount(); i++) {
      requireOperand(at, i, i < objects ? Kind.REF : Kind.of(field.storage()));
    }
  }

  private static void checkInvoke(Instruction at) {
    Invocation call = at.attribute(Invocation.class);
    JavaMethod method = call.method();
    require(
        at,
        method.is(JavaMethod.Trait.STATIC) == (call.dispatch() == Invocation.Dispatch.STATIC),
        "static dispatch is for static methods, and only for them");
    List<Storage> parameters = method.parameters();
    requireCount(at, parameters.size());
    for (int i = 0; i < parameters.size(); i++) {
      requireOperand(at, i, Kind.of(parameters.get(i)));
    }
    requireResult(at, Kind.of(method.result()));
  }

  static void require(Instruction at, boolean holds, String cause) {
    if (!holds) {
      throw new InvalidIrException(at, cause);
    }
  }

  static void requireCount(Instruction at, int count) {
    if (at.operandCount() != count) {
      throw new InvalidIrException(at, "it needs " + count + " operands, not " + at.operandCount());
    }
  }

  static void requireAll(Instruction at, Kind kind) {
    for (int i = 0; i < at.operandCount(); i++) {
      requireOperand(at, i, kind);
    }
  }

  static void requireOperand(Instruction at, int index, Kind kind) {
    if (at.operand(index).kind() != kind) {
      throw new InvalidIrException(
          at, mismatch("operand " + index, at.operand(index).kind(), kind));
    }
  }

  static void requireResult(Instruction at, Kind kind) {
    if (at.kind() != kind) {
      throw new InvalidIrException(at, mismatch("its result", at.kind(), kind));
    }
  }

  static String mismatch(String what, Kind given, Kind wanted) {
    return what + " must be " + word(wanted) + ", not " + word(given);
  }

  static String word(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
