package dev.tenon.boot;

/**
 * Holds {@code main} back. The launcher adds this agent only for the options that need it, since an
 * agent slows the start of the VM and every switch of a virtual thread.
 */
public final class Agent {
  private Agent() {}

  /** Returns once the settings are accepted or, with {@code --wait}, once Tenon can compile. */
  public static void premain(String unused) throws InterruptedException {
    Boot.INSTANCE.holdMain();
  }
}
