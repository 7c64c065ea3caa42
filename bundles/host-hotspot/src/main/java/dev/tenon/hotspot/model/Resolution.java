package dev.tenon.hotspot.model;

import java.lang.classfile.Opcode;
import java.util.Set;
import jdk.vm.ci.meta.ConstantPool;
import jdk.vm.ci.meta.ConstantPool.BootstrapMethodInvocation;
import jdk.vm.ci.meta.JavaType;
import jdk.vm.ci.meta.ResolvedJavaType;

/**
 * Resolves the references of code that has never run, as the interpreter would have. Classes are
 * loaded and linked, but not initialized, and no code runs but the JDK's. A reference that cannot
 * be resolved like this stays as it is, and compiles to a deoptimization as in any other code.
 */
final class Resolution {
  /** Their bootstrap methods call none of the handles that they are given. */
  private static final Set<String> HARMLESS_BOOTSTRAPS =
      Set.of(
          "java.lang.invoke.StringConcatFactory",
          "java.lang.runtime.ObjectMethods",
          "java.lang.runtime.SwitchBootstraps");

  /** Otherwise, linking a lambda initializes those of its interfaces that have default methods. */
  private static final boolean LAMBDAS_ARE_HARMLESS =
      Boolean.getBoolean("jdk.internal.lambda.disableEagerInitialization");

  private Resolution() {}

  /** Resolves the operand of an instruction that names a class, a member or a call site. */
  static void reference(VmClass user, ConstantPool pool, int index, int opcode) {
    try {
      if (opcode != Opcode.INVOKEDYNAMIC.bytecode()
          || (!computesConstants(user)
              && isHarmless(pool.lookupBootstrapMethodInvocation(index, opcode)))) {
        pool.loadReferencedType(index, opcode, false);
      }
    } catch (LinkageError _) {
      // The instruction would throw this.
    }
  }

  /** Resolves the operand of an {@code ldc}. */
  static void constant(VmClass user, ConstantPool pool, int index) {
    try {
      if (pool.lookupConstant(index, !computesConstants(user)) instanceof JavaType) {
        pool.loadReferencedType(index, Opcode.LDC.bytecode(), false);
      }
    } catch (LinkageError _) {
      // The instruction would throw this.
    }
  }

  /** The class that a name in a descriptor or an exception table means, if it can be loaded. */
  static JavaType load(JavaType type, ResolvedJavaType user) {
    try {
      return type.resolve(user);
    } catch (LinkageError missing) {
      return type;
    }
  }

  /** Only the methods of a linked class have bytecode. */
  static void link(ResolvedJavaType type) {
    try {
      if (!type.isPrimitive()) {
        type.link();
      }
    } catch (LinkageError _) {
      // Its methods stay calls.
    }
  }

  /** Merely to ask JVMCI about a call site computes the dynamic constants among its arguments. */
  private static boolean computesConstants(VmClass user) {
    return user.javaClass().getClassLoader() instanceof DormantLoader loader
        && loader.hasDynamicConstant(user.name());
  }

  private static boolean isHarmless(BootstrapMethodInvocation bootstrap) {
    String holder = bootstrap.getMethod().getDeclaringClass().toJavaName();
    return HARMLESS_BOOTSTRAPS.contains(holder)
        || (LAMBDAS_ARE_HARMLESS && holder.equals("java.lang.invoke.LambdaMetafactory"));
  }
}
