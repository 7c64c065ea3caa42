package dev.tenon.ir.fold;

import dev.tenon.ir.Access;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;

/** What an instruction's op, attribute and operand types say about its result. */
public final class Inference {
  private static final Type TRUE = Type.range(Kind.I1, 1, 1);
  private static final Type FALSE = Type.range(Kind.I1, 0, 0);

  private Inference() {}

  /** A type of the result. It takes no account of the type that the instruction has now. */
  public static Type of(Instruction instruction) {
    Op op = instruction.op();
    return switch (op) {
      case ADD,
          SUB,
          MUL,
          MUL_HIGH,
          UMUL_HIGH,
          DIV,
          REM,
          UDIV,
          UREM,
          MIN,
          MAX,
          AND,
          OR,
          XOR,
          SHL,
          SHR,
          USHR,
          ROTATE_LEFT ->
          Ranges.of(op, instruction.kind(), type(instruction, 0), type(instruction, 1));
      case NEG,
          ABS,
          BIT_COUNT,
          LEADING_ZEROS,
          TRAILING_ZEROS,
          REVERSE_BYTES,
          SEXT8,
          SEXT16,
          SEXT,
          ZEXT,
          TRUNC,
          FROM_BOOL ->
          Ranges.of(op, instruction.kind(), type(instruction, 0), type(instruction, 0));
      case CMP ->
          Outcomes.decide(
              instruction.attribute(Condition.class),
              instruction.operand(0).kind(),
              Outcomes.possible(type(instruction, 0), type(instruction, 1)));
      case SELECT ->
          isSingle(type(instruction, 0))
              ? type(instruction, 2 - (int) type(instruction, 0).min())
              : type(instruction, 1).union(type(instruction, 2));
      case REFINE -> type(instruction, 0);
      case GUARD -> instruction.operandCount() == 2 ? type(instruction, 1) : Type.VOID;
      case FIELD_GET -> field(instruction.attribute(JavaField.class));
      case ARRAY_GET -> element(instruction.attribute(Storage.class), type(instruction, 0));
      case FLAT_GET -> Type.of(instruction.attribute(FlatAccess.class).storage());
      case ARRAY_LENGTH -> Type.LENGTH;
      case INSTANCE_OF ->
          Classes.instanceOf(type(instruction, 0), instruction.attribute(JavaClass.class));
      case NEW, NEW_ARRAY, NEW_MULTI_ARRAY -> Type.exactly(instruction.attribute(JavaClass.class));
      case CLASS_OF, CURRENT_THREAD, NEW_FAILURE, EXCEPTION -> Type.NON_NULL;
      case LOAD, UNSAFE_GET -> Type.of(instruction.attribute(Access.class).storage());
      case COMPRESS, DECOMPRESS -> type(instruction, 0).withKind(instruction.kind());
      case EXTRACT, REDUCE -> Type.of(instruction.operand(0).kind().lane());
      case MASK_TO_BITS -> {
        int lanes = instruction.operand(0).kind().lanes();
        yield lanes == Long.SIZE ? Type.I64 : Type.range(Kind.I64, 0, (1L << lanes) - 1);
      }
      default -> Type.of(instruction.kind());
    };
  }

  /** Whether the type holds one value: the integer {@link Type#min}, or null. */
  public static boolean isSingle(Type type) {
    return type.isNull() || (type.kind().isInteger() && type.min() == type.max());
  }

  /** The type that holds just this truth value. */
  public static Type truth(boolean value) {
    return value ? TRUE : FALSE;
  }

  private static Type type(Instruction instruction, int operand) {
    return instruction.operand(operand).type();
  }

  private static Type field(JavaField field) {
    Storage storage = field.storage();
    return storage == Storage.REF ? Type.declared(storage, field.type()) : Type.of(storage);
  }

  private static Type element(Storage storage, Type array) {
    JavaClass bound = array.bound();
    JavaClass component = storage != Storage.REF || bound == null ? null : bound.component();
    return component == null || component.storage() != Storage.REF
        ? Type.of(storage)
        : Type.declared(storage, component);
  }
}
