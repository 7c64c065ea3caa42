package cases;

import static java.lang.constant.ConstantDescs.CD_boolean;

import harness.Outcome;
import harness.Subject;
import java.lang.classfile.ClassFile;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Method;
import java.util.function.BooleanSupplier;

/** Like {@link ReportedCases}, for the shapes that need on-stack replacement. */
public final class ReportedScenarios {
  private static final int ROUNDS = 200;
  private static final int TRIPS = 2000;

  /**
   * A handler is the header of a loop whose back edges are two throws, and the code is entered at a
   * loop inside it. After JDK-8280842.
   */
  public static Object handlerHeadsALoopOfTwoThrows() throws Exception {
    ClassDesc probe = ClassDesc.of(BooleanSupplier.class.getName());
    Assembly assembly = new Assembly("ThrowingLoopCases", ClassFile.JAVA_25_VERSION);
    assembly.add(
        "run",
        "(" + probe.descriptorString() + "Ljava/lang/Throwable;)I",
        code -> {
          Label odd = code.newLabel();
          Label end = code.newLabel();
          Label handler =
              code.iconst_1().istore(2).sipush(ROUNDS).istore(3).aload(1).newBoundLabel();
          Label inner = code.astore(1).sipush(TRIPS).istore(4).newBoundLabel();
          code.iload(2).bipush(31).imul().iload(4).ixor().istore(2);
          code.iinc(4, -1).iload(4).ifgt(inner);
          code.aload(0).invokeinterface(probe, "getAsBoolean", MethodTypeDesc.of(CD_boolean)).pop();
          code.iinc(3, -1).iload(3).ifle(end);
          Label covered = code.iload(3).iconst_1().iand().ifne(odd).newBoundLabel();
          code.iinc(2, 7).aload(1).athrow();
          code.labelBinding(odd).iinc(2, -3).aload(1).athrow();
          code.labelBinding(end).iload(2).ireturn().exceptionCatchAll(covered, end, handler);
        });
    Class<?> holder = assembly.define();
    Method run = holder.getMethod("run", BooleanSupplier.class, Throwable.class);
    return Subject.of(holder, "run")
        .replacesOnStack(each -> Outcome.of(() -> run.invoke(null, each, new Throwable())));
  }
}
