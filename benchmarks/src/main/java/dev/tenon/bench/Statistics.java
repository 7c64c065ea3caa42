package dev.tenon.bench;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Part of a file of {@code --stats}. */
record Statistics(
    long compiled,
    long failed,
    long bytecodes,
    Map<String, Long> phaseMillis,
    Map<String, Long> phaseAllocatedBytes) {

  static Statistics read(Path file) throws IOException, Run.Spoiled {
    if (!Files.exists(file) || Files.size(file) == 0) {
      throw new Run.Spoiled("Tenon left no statistics", "");
    }
    return new Gson().fromJson(Files.readString(file), Statistics.class);
  }
}
