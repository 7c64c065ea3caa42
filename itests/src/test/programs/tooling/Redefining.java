package tooling;

import harness.Subject;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.constantpool.ConstantPoolBuilder;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * An agent and its application, which changes a method that compiled code has inlined.
 *
 * <p>The launch has phases that tell the consumer in the property {@code tooling.compiling} how far
 * a compilation has come.
 */
public final class Redefining {
  /** Large, so that it lies in the constant pool. */
  private static final int FIRST_VERSION = 1_000_000;

  private static Instrumentation instrumentation;
  private static int version = FIRST_VERSION;
  private static volatile long rounds;

  private Redefining() {}

  static final class Changing {
    static int version() {
      return Integer.sum(FIRST_VERSION, "".length());
    }
  }

  private static final class Cases {
    static int redefined() {
      return Changing.version();
    }

    static int retransformed() {
      return Changing.version();
    }

    static int spins(int old, long limit) {
      for (long round = 1; round <= limit && Changing.version() == old; round++) {
        rounds = round;
      }
      return Changing.version();
    }

    static int loops(int old, BooleanSupplier enough) {
      boolean changed = false;
      for (int round = 0; Changing.version() == old; round++) {
        if (round % 64 == 0) {
          changed = changeOnce(enough, changed);
        }
      }
      return Changing.version();
    }

    static boolean changeOnce(BooleanSupplier now, boolean changed) {
      Checks.holds(!changed, "the loop goes on with the old method");
      if (!now.getAsBoolean()) {
        return false;
      }
      redefine();
      return true;
    }

    static int racesParsed() {
      return Changing.version();
    }

    static int racesInlined() {
      return Changing.version();
    }

    static int racesFreely() {
      return Changing.version() + Changing.version() - Changing.version();
    }
  }

  public static void premain(String options, Instrumentation given) {
    instrumentation = given;
  }

  public static void main(String[] arguments) throws Exception {
    Subject.demandProofs();
    if (arguments.length > 0) {
      racesFreely(Integer.parseInt(arguments[0]));
      return;
    }
    changes("redefined", Cases::redefined, Redefining::redefine);
    changes("retransformed", Cases::retransformed, Redefining::retransform);
    underALoopOfAnotherThread();
    Object seen =
        Subject.of(Cases.class, "loops").replacesOnStack(now -> Cases.loops(version, now));
    Checks.same(version, seen, "after a loop that was replaced on the stack");
    races("racesParsed", Cases::racesParsed, "parsed");
    races("racesInlined", Cases::racesInlined, "inlined");
  }

  private static void changes(String name, Callable<?> call, Runnable change) throws Exception {
    Subject subject = warm(name, call);
    change.run();
    Checks.holds(!subject.isCompiled(), name + " kept its code");
    Checks.same(version, call.call(), name);
    Checks.same(version, warm(name, call).enters(call), name + ", compiled again");
  }

  private static Subject warm(String name, Callable<?> call) throws Exception {
    return Subject.of(Cases.class, name).warm(call).requireInlined("Changing::version");
  }

  private static void underALoopOfAnotherThread() throws Exception {
    int old = version;
    // Long enough that the code does not bet on a short loop.
    Subject subject = warm("spins", () -> Cases.spins(old, 5000));
    rounds = 0;
    FutureTask<Object> loop = start(() -> Cases.spins(old, Long.MAX_VALUE));
    while (rounds < 1000) {
      Thread.yield();
    }
    Checks.holds(subject.isCompiled(), "the loop has left Tenon's code");
    redefine();
    Checks.same(version, loop.get(), "after a running loop");
  }

  /** Changes the method while the first compilation of its caller waits at some stage. */
  private static void races(String name, Callable<?> call, String stage) throws Exception {
    int old = version;
    Consumer<String> listener =
        news -> {
          if (news.equals(stage + " " + name) && version == old) {
            redefine();
          }
        };
    System.getProperties().put("tooling.compiling", listener);
    Subject subject = warm(name, call);
    Checks.same(old + 1, version, "changes during the compilation of " + name);
    Checks.same(version, subject.enters(call), name);
  }

  /** Changes the method at moments that are spread over its caller's compilations. */
  private static void racesFreely(int changes) throws Exception {
    Subject subject = Subject.of(Cases.class, "racesFreely");
    for (int change = 0; change < changes; change++) {
      int old = version;
      int pause = change % 8;
      FutureTask<Object> agent =
          start(
              () -> {
                Thread.sleep(pause);
                redefine();
                return null;
              });
      while (!agent.isDone()) {
        Cases.racesFreely();
      }
      agent.get();
      Checks.same(old + 1, Cases.racesFreely(), "at once");
      if (change % 3 == 0) {
        Checks.same(old + 1, subject.warm(Cases::racesFreely).enters(Cases::racesFreely), "later");
        redefine();
      }
    }
  }

  private static FutureTask<Object> start(Callable<Object> action) {
    FutureTask<Object> task = new FutureTask<>(action);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }

  private static void redefine() {
    try (InputStream file = Changing.class.getResourceAsStream("Redefining$Changing.class")) {
      instrumentation.redefineClasses(
          new ClassDefinition(Changing.class, nextVersion(file.readAllBytes())));
    } catch (Exception failure) {
      throw new AssertionError(failure);
    }
  }

  private static void retransform() {
    ClassFileTransformer transformer =
        new ClassFileTransformer() {
          @Override
          public byte[] transform(
              ClassLoader loader,
              String name,
              Class<?> old,
              ProtectionDomain domain,
              byte[] bytes) {
            return old == Changing.class ? nextVersion(bytes) : null;
          }
        };
    int old = version;
    instrumentation.addTransformer(transformer, true);
    try {
      instrumentation.retransformClasses(Changing.class);
    } catch (Exception failure) {
      throw new AssertionError(failure);
    }
    instrumentation.removeTransformer(transformer);
    Checks.same(old + 1, version, "transformations");
  }

  /** Also moves the entries of the constant pool, so that old indices mean something else. */
  private static byte[] nextVersion(byte[] bytes) {
    int next = ++version;
    var model = ClassFile.of().parse(bytes);
    ConstantPoolBuilder pool = ConstantPoolBuilder.of();
    for (int i = 0; i < next % 5; i++) {
      pool.stringEntry("filler " + i);
    }
    ClassTransform transform =
        ClassTransform.transformingMethodBodies(
            (code, element) -> {
              if (element instanceof ConstantInstruction load
                  && load.constantValue() instanceof Integer) {
                code.loadConstant(next);
              } else {
                code.with(element);
              }
            });
    return ClassFile.of()
        .build(
            pool.classEntry(model.thisClass().asSymbol()),
            pool,
            builder -> builder.transform(model, transform));
  }
}
