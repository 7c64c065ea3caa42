package harness;

import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * HotSpot's queue of compilations. Even under {@code -Xbatch}, a thread stops waiting for Tenon as
 * soon as a compilation for any other thread ends. So ask here before giving up on some code.
 */
public final class CompileQueue {
  private CompileQueue() {}

  /** Waits while {@code Class::method} is queued or being compiled, and says whether it was. */
  public static boolean awaits(String method) {
    boolean waited = false;
    try {
      while (listing().contains(method + " ")) {
        waited = true;
        Thread.sleep(20);
      }
    } catch (JMException | InterruptedException failure) {
      throw new IllegalStateException(failure);
    }
    return waited;
  }

  private static String listing() throws JMException {
    ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
    return (String)
        ManagementFactory.getPlatformMBeanServer().invoke(commands, "compilerQueue", null, null);
  }
}
