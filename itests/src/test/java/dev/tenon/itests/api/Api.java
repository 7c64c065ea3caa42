package dev.tenon.itests.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a distribution promises. It uses only the JDK, since {@code tools/record-api} runs it from
 * its source.
 *
 * @param surfaces by name
 * @param flaws see {@link Packages#flaws}
 */
record Api(Map<String, Surface> surfaces, List<String> flaws) {
  static Api of(Path home) throws IOException, InterruptedException {
    Packages packages = new Packages(home);
    Map<String, Surface> surfaces = new TreeMap<>();
    packages.surfaces().forEach(surface -> surfaces.put(surface.name(), surface));
    Names.of(home).forEach(surface -> surfaces.put(surface.name(), surface));
    return new Api(surfaces, packages.flaws());
  }

  /** Why this may not follow what was recorded; nothing if it may. */
  List<String> objectionsAfter(Map<String, Surface> recorded) {
    List<String> objections = new ArrayList<>(flaws);
    for (Surface earlier : recorded.values()) {
      Surface now = surfaces.get(earlier.name());
      objections.addAll(
          now == null ? List.of(earlier.name() + " is gone") : now.objectionsAfter(earlier));
    }
    return objections;
  }

  /** Takes the distribution, the directory of the record, and perhaps {@code --unreleased}. */
  static void main(String[] arguments) throws IOException, InterruptedException {
    Api api = of(Path.of(arguments[0]));
    Path directory = Path.of(arguments[1]);
    Map<String, Surface> recorded = Surface.readAll(directory);
    List<String> objections = api.objectionsAfter(arguments.length > 2 ? Map.of() : recorded);
    if (!objections.isEmpty()) {
      objections.forEach(System.err::println);
      System.exit(1);
    }
    for (Surface earlier : recorded.values()) {
      Files.delete(earlier.fileIn(directory));
    }
    for (Surface surface : api.surfaces.values()) {
      surface.writeTo(directory);
    }
  }
}
