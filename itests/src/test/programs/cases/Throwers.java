package cases;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;

/** Methods that have a safepoint right before an {@code athrow}. Each throws its argument. */
interface Throwers {
  /** The safepoint is that of making the exception for null. */
  static void plain(Throwable thrown) throws Throwable {
    throw thrown;
  }

  /** The safepoint is that of a lock. */
  void locked(Throwable thrown) throws Throwable;

  /** The safepoint is the poll of a loop, which throws and catches so many times. */
  void looped(Throwable thrown, int rounds) throws Throwable;

  static Throwers assemble() throws ReflectiveOperationException {
    int open = ClassFile.ACC_PUBLIC;
    byte[] bytes =
        ClassFile.of()
            .build(
                ClassDesc.of("cases.AssembledThrowers"),
                type ->
                    type.withInterfaceSymbols(ClassDesc.of(Throwers.class.getName()))
                        .withMethodBody(
                            INIT_NAME,
                            MTD_void,
                            open,
                            code ->
                                code.aload(0)
                                    .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                    .return_())
                        .withMethodBody(
                            "locked",
                            MethodTypeDesc.of(CD_void, CD_Throwable),
                            open,
                            Throwers::lock)
                        .withMethodBody(
                            "looped",
                            MethodTypeDesc.of(CD_void, CD_Throwable, CD_int),
                            open,
                            Throwers::loop));
    return (Throwers) MethodHandles.lookup().defineClass(bytes).getConstructor().newInstance();
  }

  private static void lock(CodeBuilder code) {
    Label start = code.aload(1).aload(0).monitorenter().newBoundLabel();
    Label handler = code.athrow().newBoundLabel();
    code.aload(0).monitorexit().athrow().exceptionCatchAll(start, handler, handler);
  }

  private static void loop(CodeBuilder code) {
    Label start = code.aload(1).newBoundLabel();
    Label handler = code.athrow().newBoundLabel();
    code.iinc(2, -1).iload(2).ifgt(start).athrow().exceptionCatchAll(start, handler, handler);
  }
}
