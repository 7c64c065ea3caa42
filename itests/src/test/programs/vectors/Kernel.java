package vectors;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;
import vectors.Case.Operand;

/**
 * The code of one case, in a generated subclass. Its method reads like this:
 *
 * <pre>
 * IntVector.fromArray(SPECIES_256, (int[]) slots[0], 0)
 *     .lanewise(ADD, ((int[]) slots[2])[0])
 *     .intoArray((int[]) slots[3], 0);
 * </pre>
 *
 * <p>Each operand has a slot, and the last slot is an array for the result.
 */
abstract class Kernel {
  abstract void run(Object[] slots);

  /** Defines a class of that simple name. */
  static Kernel of(Case call, String name) throws ReflectiveOperationException {
    ClassDesc parent = describe(Kernel.class);
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of("vectors", name),
                type ->
                    type.withSuperclass(parent)
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            0,
                            code ->
                                code.aload(0).invokespecial(parent, INIT_NAME, MTD_void).return_())
                        .withMethodBody(
                            "run",
                            MethodTypeDesc.of(CD_void, CD_Object.arrayType()),
                            0,
                            code -> body(code, call)));
    return (Kernel)
        MethodHandles.lookup().defineClass(bytes).getDeclaredConstructor().newInstance();
  }

  /** The component type of the array that takes a case's result. */
  static Class<?> resultElement(Case call) {
    Class<?> type = call.method().getReturnType();
    if (type.isPrimitive()) {
      return type == void.class ? Object.class : type;
    }
    return isUnboxed(call, type) ? element(type, resultSpecies(call)) : Object.class;
  }

  private static void body(CodeBuilder code, Case call) {
    int count = call.operands().size();
    for (int slot = 0; slot < count; slot++) {
      load(code, call, slot);
    }
    Method method = call.method();
    Class<?> result = method.getReturnType();
    boolean isInterface = call.owner().isInterface();
    Opcode onReceiver = isInterface ? Opcode.INVOKEINTERFACE : Opcode.INVOKEVIRTUAL;
    code.invoke(
        Modifier.isStatic(method.getModifiers()) ? Opcode.INVOKESTATIC : onReceiver,
        describe(call.owner()),
        method.getName(),
        MethodType.methodType(result, method.getParameterTypes()).describeConstable().orElseThrow(),
        isInterface);
    ClassDesc array = describe(resultElement(call)).arrayType();
    if (isUnboxed(call, result)) {
      ClassDesc holder = holder(result, resultSpecies(call));
      slot(code.checkcast(holder), count, array).iconst_0();
      code.invokevirtual(holder, "intoArray", MethodTypeDesc.of(CD_void, array, CD_int));
    } else if (result != void.class) {
      TypeKind kind = TypeKind.from(result);
      code.storeLocal(kind, 2);
      slot(code, count, array).iconst_0().loadLocal(kind, 2).arrayStore(kind);
    }
    code.return_();
  }

  private static void load(CodeBuilder code, Case call, int slot) {
    Operand operand = call.operands().get(slot);
    Class<?> type = operand.type();
    switch (operand.constant()) {
      case Field field -> read(code, field);
      case Boolean truth -> code.loadConstant(truth ? 1 : 0);
      case ConstantDesc number -> code.loadConstant(number);
      case Number narrow -> code.loadConstant(narrow.intValue());
      case null, default -> {
        if (type.isPrimitive()) {
          slot(code, slot, describe(type).arrayType()).iconst_0().arrayLoad(TypeKind.from(type));
        } else if (isUnboxed(call, type)) {
          ClassDesc holder = holder(type, call.species());
          ClassDesc array = describe(element(type, call.species())).arrayType();
          read(code, call.species().field());
          slot(code, slot, array).iconst_0();
          code.invokestatic(
              holder,
              "fromArray",
              MethodTypeDesc.of(holder, describe(VectorSpecies.class), array, CD_int));
        } else {
          slot(code, slot, describe(type));
        }
      }
    }
  }

  private static boolean isUnboxed(Case call, Class<?> type) {
    return !call.boxed()
        && (Vector.class.isAssignableFrom(type)
            || type == VectorMask.class
            || type == VectorShuffle.class);
  }

  /** A species with the lanes of the vector that the call returns. */
  private static Species resultSpecies(Case call) {
    return Species.ALL.stream()
        .filter(each -> each.vectorClass() == call.method().getReturnType())
        .findFirst()
        .orElseGet(() -> viewed(call));
  }

  private static Species viewed(Case call) {
    boolean isWide = call.species().value().elementSize() == Long.SIZE;
    return switch (call.method().getName()) {
      case "viewAsFloatingLanes" -> call.species().withLane(isWide ? double.class : float.class);
      case "viewAsIntegralLanes" ->
          call.species().isFloating()
              ? call.species().withLane(isWide ? long.class : int.class)
              : call.species();
      default -> call.target();
    };
  }

  private static ClassDesc holder(Class<?> type, Species species) {
    return describe(Vector.class.isAssignableFrom(type) ? species.vectorClass() : type);
  }

  private static Class<?> element(Class<?> type, Species species) {
    if (type == VectorMask.class) {
      return boolean.class;
    }
    return type == VectorShuffle.class ? int.class : species.lane();
  }

  private static void read(CodeBuilder code, Field field) {
    code.getstatic(describe(field.getDeclaringClass()), field.getName(), describe(field.getType()));
  }

  private static CodeBuilder slot(CodeBuilder code, int slot, ClassDesc type) {
    return code.aload(1).loadConstant(slot).aaload().checkcast(type);
  }

  private static ClassDesc describe(Class<?> type) {
    return type.describeConstable().orElseThrow();
  }
}
