package dev.tenon.itests.fuzz;

import dev.tenon.itests.jit.Jdk;
import dev.tenon.itests.jit.Programs;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A JVM that runs {@code fuzzing.Server}, and so takes one program after another. */
final class Child {
  private static final String REPLY = "reply ";

  /** Processor time decides what a hang is, since a loaded machine does not use that up. */
  private static final Duration MAX_PROCESSOR_TIME = Duration.ofSeconds(90);

  private static final Duration MAX_TIME = Duration.ofMinutes(10);

  private final Duration processorPatience;
  private final long maxSeconds;
  private final Process process;
  private final DataOutputStream requests;

  /** Ends with an empty one when the output does. */
  private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();

  private final Queue<String> otherLines = new ConcurrentLinkedQueue<>();

  Child(String name, List<String> command, Jdk jdk) throws IOException {
    processorPatience = jdk.patience(MAX_PROCESSOR_TIME);
    maxSeconds = jdk.patience(MAX_TIME).toSeconds();
    process =
        Programs.process(name, command)
            .redirectOutput(ProcessBuilder.Redirect.PIPE)
            .redirectErrorStream(true)
            .start();
    requests = new DataOutputStream(process.getOutputStream());
    Thread.ofPlatform().daemon().start(this::listen);
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** The server's reply. If the JVM dies or hangs instead, a failure in the same form. */
  String ask(Program program, String answers) throws InterruptedException {
    Duration limit = processorTime().plus(processorPatience);
    try {
      send(program, answers);
    } catch (IOException closed) {
      otherLines.add(closed.toString());
    }
    for (long second = 0; second < maxSeconds && processorTime().compareTo(limit) < 0; second++) {
      Optional<String> reply = replies.poll(1, TimeUnit.SECONDS);
      if (reply != null) {
        return reply.isPresent()
            ? reply.get()
            : "!exit with status " + process.waitFor() + ":\n" + otherOutput();
      }
    }
    process.destroyForcibly().waitFor();
    return "!hang: the JVM gave no answer\n" + otherOutput();
  }

  /** Lets the JVM end in good order, so that it writes its statistics. */
  void finish() throws IOException, InterruptedException {
    try {
      if (process.isAlive()) {
        requests.close();
        if (!process.waitFor(maxSeconds, TimeUnit.SECONDS) || process.exitValue() != 0) {
          throw new IOException("the JVM did not end well:\n" + otherOutput());
        }
      }
    } finally {
      process.destroyForcibly();
    }
  }

  private void send(Program program, String answers) throws IOException {
    requests.write(1);
    requests.writeUTF(program.name());
    requests.writeUTF(answers);
    requests.writeInt(program.classes().size());
    for (Map.Entry<String, byte[]> each : program.classes().entrySet()) {
      requests.writeUTF(each.getKey());
      requests.writeInt(each.getValue().length);
      requests.write(each.getValue());
    }
    requests.flush();
  }

  private String otherOutput() {
    return String.join("\n", otherLines);
  }

  private Duration processorTime() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  private void listen() {
    try (BufferedReader output = process.inputReader()) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(REPLY)) {
          replies.add(Optional.of(line.substring(REPLY.length())));
        } else if (!line.isEmpty()) {
          otherLines.add(line);
        }
      }
    } catch (IOException closed) {
      otherLines.add(closed.toString());
    }
    replies.add(Optional.empty());
  }
}
