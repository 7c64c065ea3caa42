package dev.tenon.boot;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The platform as the shim sees it. The one implementation lives in the private class loader. */
public interface Engine {
  /**
   * Does the quick part of starting: checks the settings and opens the files they name.
   *
   * @param settings the system properties that start with {@code tenon.}, without that prefix
   * @throws LaunchException if the user must correct something
   */
  void configure(Map<String, String> settings) throws LaunchException;

  /**
   * Starts the bundles and resolves the manifest.
   *
   * @param vmPackages the packages of the VM's compiler interface, which bundles may import
   * @param admit must get the class loaders of all bundles when they change, before new code runs
   * @return false if the VM began to exit meanwhile
   * @throws LaunchException if the user must correct something
   */
  boolean start(Set<String> vmPackages, Consumer<List<ClassLoader>> admit) throws LaunchException;

  /** Answers one request. Never throws. Several threads may call this at once. */
  Outcome compile(Object request);

  /**
   * What became of a request.
   *
   * @param refusal why no code was installed, or null if it was
   * @param retryable whether the VM should ask again
   * @param inlinedBytecodes how much was compiled beyond the method itself
   */
  record Outcome(@Nullable String refusal, boolean retryable, int inlinedBytecodes) {}

  /** An option, a manifest or a bundle is unusable. The message says which, and why. */
  final class LaunchException extends Exception {
    public LaunchException(Throwable cause) {
      super(cause.getMessage(), cause);
    }
  }
}
