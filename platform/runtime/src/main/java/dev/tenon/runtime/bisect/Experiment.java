package dev.tenon.runtime.bisect;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What every JVM of one run is to do differently.
 *
 * @param methods the {@linkplain #stableName stable names} of those that may be compiled, or null
 *     for all
 * @param manifests the text of a manifest to launch with, by the one that it stands in for: a
 *     shipped name or an absolute path
 */
public record Experiment(@Nullable Set<String> methods, Map<String, String> manifests) {
  /** The environment variable that names the run's directory. */
  public static final String VARIABLE = "TENON_BISECT";

  private static final String METHODS = "methods";
  private static final String MANIFESTS = "manifests";

  /** A hidden class's address, and the serial numbers of a proxy class and its package. */
  private static final Pattern ACCIDENTS =
      Pattern.compile("(?<=/)0x\\p{XDigit}+(?=::)|(?<=\\$Proxy)\\d+(?=::)|(?<=^jdk\\.proxy)\\d+");

  /** A method's full name with wildcards for what changes from run to run. It is a pattern. */
  public static String stableName(String method) {
    return ACCIDENTS.matcher(method).replaceAll("*");
  }

  /** Lays the experiment out in an empty directory. */
  public void write(Path directory) throws IOException {
    if (methods != null) {
      Files.write(directory.resolve(METHODS), Texts.encode(List.copyOf(methods)));
    }
    List<String> replaced = new ArrayList<>();
    for (Map.Entry<String, String> manifest : manifests.entrySet()) {
      Files.writeString(manifestFile(directory, replaced.size()), manifest.getValue());
      replaced.add(manifest.getKey());
    }
    Files.write(directory.resolve(MANIFESTS), Texts.encode(replaced));
  }

  static @Nullable Set<String> methodsIn(Path directory) throws IOException {
    Path file = directory.resolve(METHODS);
    return Files.exists(file) ? Set.copyOf(read(file)) : null;
  }

  /** The file that stands in for the manifest, if one does. */
  static @Nullable Path standInFor(String manifest, Path directory) throws IOException {
    int index = read(directory.resolve(MANIFESTS)).indexOf(manifest);
    return index < 0 ? null : manifestFile(directory, index);
  }

  private static Path manifestFile(Path directory, int index) {
    return directory.resolve("workaround-" + index + ".yaml");
  }

  private static List<String> read(Path file) throws IOException {
    return Texts.decode(ByteBuffer.wrap(Files.readAllBytes(file)));
  }
}
