package dev.tenon.boot;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the platform does to the VM between compilations. It lives in the shim, so it works whatever
 * becomes of the host bundle, and nothing it hands out holds a bundle or a class of the
 * application.
 */
public interface VmControl {
  /** The VM that this runs in. */
  static VmControl running() {
    return new HotSpotControl();
  }

  /** The way into a method that a request asks for. */
  Entry entryOf(Object request);

  /** The ordinary way into a method that the class declares. */
  Entry entry(Class<?> holder, String name, String descriptor);

  /** The ordinary ways into those of a class's methods that are {@linkplain Entry#isWarm warm}. */
  List<Entry> warmEntries(Class<?> holder);

  /** All loaded classes. Only a launch with the agent can ask. */
  Class<?>[] loadedClasses();

  /** Whether {@link #loadedClasses} may be asked. */
  boolean listsClasses();

  /** How far the VM has taken each of a class's methods that has bytecode. */
  List<Standing> standings(Class<?> holder);

  /** Whether the flight recorder has been started. Asking loads none of it. */
  boolean hasStartedFlightRecorder();

  /** Follows what a compilation installed, until it is {@linkplain Code#discard discarded}. */
  Code follow(Object installed);

  /** Whether a thread that makes a method hot stops until it is compiled, as under -Xbatch. */
  boolean waitsForCompilations();

  /**
   * The code that a call of a method enters.
   *
   * @param method as {@link Entry#method}
   * @param tier from 0 for the interpreter to 4 for the top tier
   * @param huge whether the VM keeps it from every compiler for its size
   */
  record Standing(String method, int tier, boolean huge) {}

  /** A method, or one of its loops. Entries for the same place are equal. */
  interface Entry {
    /** As {@code package.Class::method(descriptor)}. */
    String method();

    boolean isLoop();

    boolean isUnloaded();

    /** Whether the VM has done all the profiling that it is going to. */
    boolean isWarm();

    /** A request like the VM's own, or null if the method is gone. */
    @Nullable Object request();
  }

  /** Installed code. */
  interface Code {
    /** Whether new calls enter it. */
    boolean isInUse();

    /** Whether the VM has freed it, so that no frame can be running it. */
    boolean isFreed();

    /** Where its first instruction is, or 0 if it has been freed. */
    long address();

    /** Takes it out of use, and moves the frames that run it to the interpreter. */
    void discard();
  }
}
