package dev.tenon.bench.guest;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/**
 * {@code Sampled WORKLOAD SECONDS FILE} repeats a workload, and then samples it for a tenth of that
 * time, by way of the file. It prints how many samples fell into code below the top tier, by
 * method.
 */
public final class Sampled {
  private static final String SAMPLE = "jdk.ExecutionSample";
  private static final int TOP_TIER = 4;
  private static final Duration PERIOD = Duration.ofMillis(2);

  /** A line of {@code Compiler.codelist} for code in use: its id, tier, state and method. */
  private static final Pattern CODE = Pattern.compile("(?m)^\\d+ (\\d) 0 (\\S+)");

  /** What follows the name of a hidden class, and is spelled in several ways. */
  private static final Pattern ADDRESS = Pattern.compile("[/+.](0x\\p{XDigit}+)(?:[/.]\\d+)?");

  private Sampled() {}

  public static void main(String[] arguments) throws Exception {
    Job job = new Job(arguments[0]);
    double seconds = Double.parseDouble(arguments[1]);
    Path file = Path.of(arguments[2]);
    Map<String, Integer> tiers;
    try (Recording recording = new Recording()) {
      // The recorder's start discards much code, so it comes first.
      recording.start();
      job.repeat(seconds);
      System.out.println("uptime " + ManagementFactory.getRuntimeMXBean().getUptime());
      recording.enable(SAMPLE).withPeriod(PERIOD);
      job.repeat(seconds / 10);
      recording.stop();
      tiers = highestTiers();
      recording.dump(file);
    }
    int samples = 0;
    Map<String, Integer> lower = new HashMap<>();
    for (RecordedEvent sample : RecordingFile.readAllEvents(file)) {
      if (isOfThisThread(sample)) {
        samples++;
        List<RecordedFrame> frames = sample.getStackTrace().getFrames();
        RecordedFrame frame =
            frames.stream()
                .filter(each -> !each.getType().equals("Inlined"))
                .findFirst()
                .orElse(frames.getLast());
        RecordedMethod method = frame.getMethod();
        String name = plain(method.getType().getName() + "." + method.getName());
        boolean compiled = frame.getType().equals("JIT compiled");
        int tier = compiled ? tiers.getOrDefault(name + method.getDescriptor(), TOP_TIER) : 0;
        if (tier < TOP_TIER) {
          lower.merge(name + " in tier " + tier, 1, Integer::sum);
        }
      }
    }
    System.out.println("samples " + samples);
    lower.forEach((method, count) -> System.out.println("lower " + method + " " + count));
  }

  private static boolean isOfThisThread(RecordedEvent event) {
    return event.getEventType().getName().equals(SAMPLE)
        && event.getThread("sampledThread").getJavaThreadId() == Thread.currentThread().threadId();
  }

  private static Map<String, Integer> highestTiers() throws JMException {
    Object list =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "compilerCodelist",
                null,
                null);
    Map<String, Integer> tiers = new HashMap<>();
    CODE.matcher(list.toString())
        .results()
        .forEach(
            code -> tiers.merge(plain(code.group(2)), Integer.valueOf(code.group(1)), Math::max));
    return tiers;
  }

  private static String plain(String method) {
    return ADDRESS.matcher(method).replaceAll("/$1");
  }
}
