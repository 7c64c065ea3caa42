package dev.tenon.platform;

import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.Machine;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A virtual machine that asks for methods to be compiled, and runs the code. */
public interface JitHost extends Host {

  Machine machine();

  /**
   * Starts a compilation.
   *
   * @param request what the virtual machine or a survey sent, which only the host understands
   * @param adopted tells, by full name, the methods that the platform compiles without being asked.
   *     They may be inlined, though the virtual machine holds them back from its own compilers.
   * @throws Declined if the method is not for this compiler
   */
  Compilation begin(Object request, Predicate<String> adopted);

  /**
   * Opens a library for compilations that are never installed, or gives null if the host cannot.
   *
   * @param speculating false to compile as if every bet had been lost before
   * @param machine what to compile for. If it is not this one, the layouts are still those here.
   */
  default @Nullable Survey survey(Survey.ClassFiles files, boolean speculating, Machine machine) {
    return null;
  }
}
