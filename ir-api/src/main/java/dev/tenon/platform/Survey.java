package dev.tenon.platform;

import dev.tenon.code.MachineCode;
import dev.tenon.plugin.Compilation;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/**
 * A host's view of a library whose methods are compiled but never run. None of the library's code
 * runs on the way, not even a class initializer. Several threads may use a survey at once.
 *
 * <p>Its compilations go as deep as they can: all code counts as live, and references are resolved
 * as they are met, unless that would run the library's code.
 */
public interface Survey {
  /** The library and what it depends on, besides the JDK. */
  interface ClassFiles {
    /**
     * The class itself, initialized, if the files are those of a program that runs in this JVM;
     * else null.
     */
    default @Nullable Class<?> running(String className) throws ClassNotFoundException {
      return null;
    }

    /** The class file for a name such as {@code a.B$C}, or null if there is none. */
    byte @Nullable [] find(String className);

    /** Another file beside them, by a name such as {@code a/table.bin}; null if there is none. */
    default @Nullable URL resource(String name) {
      return null;
    }
  }

  /**
   * Why no method of a class can be compiled.
   *
   * @param reason a few fixed words, as in {@link dev.tenon.plugin.Declined}
   * @param detail what is wrong with this class
   */
  record Obstacle(String reason, String detail) {}

  /**
   * How deep a compilation went.
   *
   * @param parsedBytes how much of the method's own bytecode the frontend translated
   * @param resolved whether the code leaves no unresolved reference to the interpreter
   */
  record Depth(int parsedBytes, boolean resolved) {}

  /** Makes a class of the library or of the JDK ready. Returns null if that worked. */
  @Nullable Obstacle load(String className);

  /**
   * What {@link JitHost#begin} takes for a method of a class that is ready.
   *
   * @param entryBci a loop header, or {@link Compilation#METHOD_ENTRY}
   */
  Object request(String className, String methodName, String descriptor, int entryBci);

  /**
   * Does what {@link Compilation#install} would, short of handing the code over.
   *
   * @throws Declined if the host could not take the code
   */
  Depth inspect(Compilation compilation, MachineCode code);
}
