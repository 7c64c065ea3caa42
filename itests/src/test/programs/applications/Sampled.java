package applications;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import jdk.jfr.Recording;

/**
 * Spends its time in two inlined methods, in a loop with no call. It does what each line of its
 * input says. Tests find lines by the comments on them.
 */
public final class Sampled {
  private static final long ODD = 0x9E3779B97F4A7C15L;
  private static final int WARM_CALLS = 20_000;

  static long sink;

  private Sampled() {}

  static final class Inlined {
    static long light(long x) {
      return ((((x * x) ^ ODD) * x) ^ ODD) * x; // light
    }

    static long heavy(long x) {
      return (((((x * x + 1) * x + 3) * x + 5) * x + 7) * x + 9) * x * x * x; // heavy
    }
  }

  static final class Cases {
    static long hot(long x, int rounds) {
      for (int i = 0; i < rounds; i++) {
        x = Inlined.heavy(Inlined.light(x) + i); // calls
      }
      return x;
    }

    static long early(long x) {
      return x * x + sink;
    }

    static long doomed(long x) {
      return x * 3 + sink;
    }

    static long doomed(int x) {
      return x * 5L + sink;
    }

    static long doomed(char x) {
      return x * 7L + sink;
    }
  }

  /** A class of its own, so that nothing of the recorder is loaded before it is needed. */
  static final class Recorder {
    static final Recording RECORDING = new Recording();

    static void start() {
      RECORDING.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(1));
      RECORDING.start();
    }

    static void dump(String file) throws IOException {
      RECORDING.dump(Path.of(file));
    }
  }

  public static void main(String[] arguments) throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      switch (line) {
        case "record" -> Recorder.start();
        case "work" -> sink += Cases.hot(sink, 40_000_000);
        case "early", "warm", "doom" -> repeat(line);
        default -> Recorder.dump(line);
      }
      System.out.println("done");
    }
  }

  private static void repeat(String what) {
    for (int i = 0; i < WARM_CALLS; i++) {
      switch (what) {
        case "early" -> sink += Cases.early(i);
        case "warm" -> sink += Cases.hot(i, 20);
        default -> sink += Cases.doomed(sink) + Cases.doomed(i) + Cases.doomed((char) i);
      }
    }
  }
}
