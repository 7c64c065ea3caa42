package dev.tenon.embed.internal;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A started platform, for one thread at a time. What it refuses, it refuses by a runtime exception
 * whose message is meant for the user.
 */
public interface Platform {
  /** The implementation. Its constructor takes the distribution's directory. */
  String IMPLEMENTATION = "dev.tenon.runtime.embed.EmbeddedPlatform";

  /** Where code is to run. */
  interface Memory {
    /** The address of so many bytes, at the start of a page. */
    long reserve(int bytes);

    /** The address of a function of libc or libm. */
    long function(String name);
  }

  /**
   * A method as a C function.
   *
   * @param bytes for the memory that was reserved
   * @param entry the function's offset among them
   * @param exceptions the name of the class for each error code
   */
  record Linked(byte[] bytes, int entry, Map<Integer, String> exceptions) {}

  /** Compiles a method, whose classes the loader has. */
  Linked compile(Method method, ClassLoader loader, Memory memory);

  /** Replaces the manifest and the bundles that are not shipped, or changes nothing. */
  void swap(String pipeline, List<Path> bundles);

  /** Ends its threads and deletes its files. */
  void close();
}
