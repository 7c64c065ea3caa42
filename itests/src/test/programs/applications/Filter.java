package applications;

import harness.CompileQueue;
import java.io.IOException;

/**
 * Gets hot, says its pid, copies its input to its output and then ends as its argument says: with
 * that exit status, by an uncaught exception, or not at all, until a signal comes.
 */
public final class Filter {
  private Filter() {}

  public static void main(String[] arguments) throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("hook")));
    int hash = 0;
    for (int i = 0; i < 300_000; i++) {
      hash = mix(hash, i);
    }
    CompileQueue.awaits("Filter::mix");
    System.out.println(ProcessHandle.current().pid() + " " + hash);
    System.in.transferTo(System.out);
    System.out.flush();
    switch (arguments[0]) {
      case "throw" -> throw new IllegalStateException("uncaught");
      case "spin" -> {
        while (true) {
          hash = mix(hash, hash);
        }
      }
      case "return" -> System.err.println("done");
      default -> System.exit(Integer.parseInt(arguments[0]));
    }
  }

  private static int mix(int hash, int value) {
    return hash * 31 + (value ^ value >>> 7);
  }
}
