package dev.tenon.itests.scale;

import dev.tenon.boot.VmControl;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/** One method of a shape, loaded into this JVM, with the answers that the interpreter gave. */
final class Specimen {
  private static final String DESCRIPTOR = "(I[II)I";

  /** Too few calls for the VM to compile the method of its own accord. */
  private static final int INPUTS = 24;

  final int parts;

  private final Method method;
  private final List<Integer> interpreted;

  Specimen(Shape shape, int parts) throws ReflectiveOperationException {
    this.parts = parts;
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of(Specimen.class.getPackageName(), shape.name() + "_" + parts),
                type ->
                    type.withMethodBody(
                        "run",
                        MethodTypeDesc.ofDescriptor(DESCRIPTOR),
                        ClassFile.ACC_STATIC,
                        code -> shape.body.accept(code, parts)));
    method = MethodHandles.lookup().defineClass(bytes).getDeclaredMethods()[0];
    interpreted = answers();
  }

  /** A request to compile it. */
  Object request() {
    return Objects.requireNonNull(
        VmControl.running().entry(method.getDeclaringClass(), "run", DESCRIPTOR).request());
  }

  /** Fails unless the installed code gives the interpreter's answers, and survives doing so. */
  void check(Object installed) throws ReflectiveOperationException {
    VmControl.Code code = VmControl.running().follow(installed);
    List<Integer> compiled = answers();
    if (!compiled.equals(interpreted)) {
      throw new AssertionError(method + " gave " + compiled + " and not " + interpreted);
    }
    if (!code.isInUse()) {
      throw new AssertionError(method + " lost its code");
    }
  }

  private List<Integer> answers() throws ReflectiveOperationException {
    Random random = new Random(parts);
    List<Integer> answers = new ArrayList<>();
    for (int i = 0; i < INPUTS; i++) {
      int[] data = random.ints(Bodies.DATA_LENGTH).toArray();
      int key = random.nextInt(-1, 2 * parts);
      answers.add((Integer) method.invoke(null, key, data, random.nextInt()));
      answers.add(Arrays.hashCode(data));
    }
    return answers;
  }
}
