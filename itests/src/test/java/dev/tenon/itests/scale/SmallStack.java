package dev.tenon.itests.scale;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Proves each shape at its large size, on a thread with little stack, and prints its name. */
final class SmallStack {
  /** The VM keeps about half of this for itself. The rest holds about a thousand small frames. */
  private static final long STACK_BYTES = 192 << 10;

  private SmallStack() {}

  static void main(String[] none)
      throws ReflectiveOperationException, ExecutionException, InterruptedException {
    Compiler compiler = new Compiler();
    for (Shape shape : Shape.values()) {
      // This loads the compiler's classes, which takes more stack than running them.
      compiler.prove(new Specimen(shape, shape.usual));
      Specimen large = new Specimen(shape, Shape.FACTOR * shape.usual);
      FutureTask<Compiler.Product> task = new FutureTask<>(() -> compiler.compileWhole(large));
      new Thread(null, task, "small stack", STACK_BYTES).start();
      large.check(task.get().install());
      System.out.println(shape);
    }
  }
}
