package dev.tenon.bench.guest;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The threads of the top tier. Java's management API hides them, so Linux is asked. */
final class CompilerThreads {
  private final Map<Path, Long> spent = new HashMap<>();

  /** Their processor time so far. A thread that has ended counts as it was last seen. */
  long nanoseconds() throws IOException {
    try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
      for (Path thread : threads) {
        try {
          String name = Files.readString(thread.resolve("comm"));
          if (Stream.of("C2 ", "JVMCI", "Tenon").anyMatch(name::startsWith)) {
            String times = Files.readString(thread.resolve("schedstat"));
            spent.put(thread, Long.valueOf(times.substring(0, times.indexOf(' '))));
          }
        } catch (IOException unreadable) {
          if (Files.exists(thread)) {
            throw unreadable;
          }
        }
      }
    }
    return spent.values().stream().mapToLong(Long::longValue).sum();
  }
}
