package dev.tenon.plugin;

import dev.tenon.ir.Function;
import org.jspecify.annotations.Nullable;

/**
 * Some methods and all that they call, while they are compiled ahead of time. It belongs to one
 * thread, which takes each function through a pipeline and {@linkplain Compilation#install
 * installs} its code before it asks for the next.
 */
public interface Program {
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

  /** The C header that declares the roots. It needs no code to be installed. */
  String header();
}
