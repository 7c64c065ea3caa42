package dev.tenon.boot;

import java.lang.instrument.Instrumentation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Holds {@code main} back. The launcher adds this agent only for the options that need it, since an
 * agent slows the start of the VM and every switch of a virtual thread.
 */
public final class Agent {
  private static volatile @Nullable Instrumentation instrumentation;

  private Agent() {}

  /** Returns once the settings are accepted or, with {@code --wait}, once Tenon can compile. */
  public static void premain(String unused, Instrumentation given) throws InterruptedException {
    instrumentation = given;
    Boot.INSTANCE.holdMain();
  }

  static boolean isLoaded() {
    return instrumentation != null;
  }

  static Instrumentation instrumentation() {
    return Objects.requireNonNull(instrumentation, "the JVM was started without Tenon's agent");
  }
}
