package dev.tenon.runtime.bisect;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What the JVMs of one run have done, in the order in which they did it. They append to one file,
 * each entry in a single write, so a crash loses nothing.
 *
 * @param refused whether a JVM could not use the experiment's manifest
 */
public record Report(List<Jvm> jvms, List<Sighting> sightings, boolean refused) {
  /**
   * A JVM with Tenon in it, and its working directory.
   *
   * @param varied whether stress gives its methods random pipelines
   */
  public record Jvm(long pid, String directory, boolean varied) {}

  /** The first string of an entry. */
  enum Kind {
    JVM,
    SIGHTING,
    REFUSAL
  }

  static Path file(Path directory) {
    return directory.resolve("report");
  }

  static byte[] entry(Kind kind, List<String> fields) {
    List<String> texts = new ArrayList<>(fields);
    texts.addFirst(kind.name());
    return Texts.encode(texts);
  }

  /** Reads what has been reported in a run's directory so far. */
  public static Report read(Path directory) throws IOException {
    List<Jvm> jvms = new ArrayList<>();
    List<Sighting> sightings = new ArrayList<>();
    boolean refused = false;
    for (List<String> fields : entries(file(directory))) {
      switch (Kind.valueOf(fields.removeFirst())) {
        case JVM ->
            jvms.add(
                new Jvm(
                    Long.parseLong(fields.get(0)),
                    fields.get(1),
                    Boolean.parseBoolean(fields.get(2))));
        case SIGHTING -> sightings.add(Sighting.of(fields));
        case REFUSAL -> refused = true;
      }
    }
    return new Report(jvms, sightings, refused);
  }

  private static List<List<String>> entries(Path file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(Files.exists(file) ? Files.readAllBytes(file) : new byte[0]);
    List<List<String>> entries = new ArrayList<>();
    try {
      while (bytes.hasRemaining()) {
        entries.add(Texts.decode(bytes));
      }
      return entries;
    } catch (BufferUnderflowException stillBeingWritten) {
      return entries;
    }
  }
}
