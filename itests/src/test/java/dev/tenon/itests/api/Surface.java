package dev.tenon.itests.api;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One part of the API, such as a package, as facts that its users may rely on.
 *
 * @param facts each is {@code SUBJECT: STATEMENT}
 */
record Surface(String name, String version, Collection<String> facts) {
  /** The statement about a type that users may implement or extend. */
  static final String FOR_CONSUMERS = "for consumers";

  /** Begins the statement about an abstract method. */
  static final String DEMANDS = "must implement ";

  private static final String VERSION = "version ";
  private static final String SUFFIX = ".txt";

  Surface {
    facts = new TreeSet<>(facts);
  }

  /** Those that are recorded in a directory, by name. */
  static SortedMap<String, Surface> readAll(Path directory) throws IOException {
    SortedMap<String, Surface> surfaces = new TreeMap<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString().replace(SUFFIX, "");
        List<String> lines = Files.readAllLines(file);
        String version = lines.getFirst().substring(VERSION.length());
        surfaces.put(name, new Surface(name, version, lines.subList(1, lines.size())));
      }
    }
    return surfaces;
  }

  Path fileIn(Path directory) {
    return directory.resolve(name + SUFFIX);
  }

  void writeTo(Path directory) throws IOException {
    List<String> lines = new ArrayList<>(List.of(VERSION + version));
    lines.addAll(facts);
    Files.write(fileIn(directory), lines);
  }

  /** Why this may not follow the earlier one; nothing if it may. */
  List<String> objectionsAfter(Surface earlier) {
    List<String> objections = new ArrayList<>();
    for (String fact : earlier.facts) {
      if (!facts.contains(fact) && !fact.contains(DEMANDS)) {
        objections.add(name + " has lost " + fact);
      }
    }
    boolean grown = false;
    for (String fact : facts) {
      if (!earlier.facts.contains(fact)) {
        grown = true;
        int demand = fact.indexOf(DEMANDS);
        if (demand > 0 && earlier.facts.contains(fact.substring(0, demand) + FOR_CONSUMERS)) {
          objections.add(name + " asks more of consumers: " + fact);
        }
      }
    }
    if (part(0) != earlier.part(0) || part(1) < earlier.part(1)) {
      objections.add(name + " " + version + " would refuse what was built for " + earlier.version);
    } else if (grown && part(1) == earlier.part(1)) {
      objections.add(name + " has grown, so it needs a minor version after " + earlier.version);
    }
    return objections;
  }

  private int part(int index) {
    return Integer.parseInt(version.split("\\.", -1)[index]);
  }
}
