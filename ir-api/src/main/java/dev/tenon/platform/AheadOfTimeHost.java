package dev.tenon.platform;

import dev.tenon.plugin.Host;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Target;
import java.util.List;

/** A host that turns class files into files, for a machine that need not be this one. */
public interface AheadOfTimeHost extends Host {
  /** The exceptions that every header names. Their codes count from one, and must never change. */
  List<Class<? extends Throwable>> STANDARD_EXCEPTIONS =
      List.of(
          NullPointerException.class,
          ArrayIndexOutOfBoundsException.class,
          ArithmeticException.class,
          NegativeArraySizeException.class,
          ClassCastException.class,
          ArrayStoreException.class,
          IndexOutOfBoundsException.class,
          IllegalArgumentException.class,
          IllegalStateException.class,
          UnsupportedOperationException.class,
          StackOverflowError.class,
          OutOfMemoryError.class);

  /** A method that users of the files can call. Its class is named as in {@code a.B$C}. */
  record Root(String className, String name, String descriptor) {}

  /** The name of the class loader in which a program's initializers run, as stack traces show. */
  String LOADER = "program";

  /**
   * Starts on a program.
   *
   * @param linkage one that names this host
   * @throws Declined if a root cannot be loaded
   */
  Program open(
      Survey.ClassFiles files, List<Root> roots, Target target, Machine machine, Linkage linkage);
}
