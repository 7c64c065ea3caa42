package dev.tenon.platform;

import dev.tenon.ir.Function;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some methods and all that they call, while they are compiled ahead of time. It belongs to one
 * thread, which takes each function through a pipeline and {@linkplain
 * dev.tenon.plugin.Compilation#install installs} its code before it asks for the next.
 */
public interface Program {
  /**
   * The program as it is to lie in this process's memory. Nothing writes to it.
   *
   * @param entries for each root, the offset of its C function
   * @param exceptions for each error code, the name of its class
   * @param stackBytes the most stack that a call can take, but for that of the C library
   */
  record Linked(
      byte[] bytes, List<Integer> entries, Map<Integer, String> exceptions, long stackBytes) {}

  /**
   * An empty function to compile, or null if none is left. One with the name of an earlier one
   * replaces that.
   *
   * @throws Declined if the functions so far do not make a program
   */
  @Nullable Function next();

  /** The object file, once all code is installed. */
  byte[] object();

  /** The same as text for an assembler. */
  String assembly();

  /**
   * Links the program to run here, once all code is installed.
   *
   * @param reserve gives the address for so many bytes, at the start of a page. It is asked once.
   * @param library gives the address of a function of libc or libm
   * @throws Declined if its linkage cannot do that
   */
  Linked link(IntToLongFunction reserve, ToLongFunction<String> library);

  /** The C header that declares the roots. It needs no code to be installed. */
  String header();
}
