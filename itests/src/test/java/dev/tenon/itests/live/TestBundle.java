package dev.tenon.itests.live;

import dev.tenon.itests.jit.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds a bundle from source, against the distribution's jars. Its classes are in the package
 * {@code vendor} and see Tenon's API packages without importing them. The bundle imports whichever
 * of Tenon's packages its classes use.
 */
public final class TestBundle {
  private static final Path HOME = Path.of(System.getProperty("tenon.home"));
  private static final Pattern TENON_CLASS = Pattern.compile("(dev/tenon(?:/[a-z0-9]+)+)/[A-Z]");

  /** The internal packages that tests reach into. */
  private static final Pattern INTERNAL =
      Pattern.compile("dev\\.tenon\\.(hotspot\\.link|target\\.gcnisa.*)");

  private static final String PREAMBLE =
      "package vendor; import dev.tenon.code.*; import dev.tenon.ir.*; import dev.tenon.model.*;"
          + " import dev.tenon.plugin.*; import java.util.*;\n";

  private final Map<String, String> headers = new LinkedHashMap<>();
  private final Map<String, String> sources = new LinkedHashMap<>();
  private final Map<String, String> components = new LinkedHashMap<>();

  /** An empty bundle with this symbolic name, of version 1.0.0. */
  public TestBundle(String name) {
    header("Manifest-Version", "1.0").header("Bundle-ManifestVersion", "2");
    header("Bundle-SymbolicName", name).header("Bundle-Version", "1.0.0");
  }

  /**
   * The bundle {@code vendor.NAME}, with a phase that needs parsed IR.
   *
   * @param body statements, which see {@code function} and {@code context}
   */
  public static TestBundle phase(String name, String body) {
    return new TestBundle("vendor." + name)
        .component(
            "VendorPhase",
            "Phase",
            """
            public class VendorPhase implements Phase {
              public Description description() {
                return Description.of("%s", "For a test.").requiring(Description.PARSED);
              }
              public void run(Function function, Context context) { %s }
            }
            """
                .formatted(name, body));
  }

  /** Writes a shipped bundle, such as {@code x86-64}, with other bytes but the same classes. */
  public static Path rebuilt(String shipped, String mark, Path jar) throws IOException {
    Files.copy(
        HOME.resolve("bundles/" + shipped + ".jar"), jar, StandardCopyOption.REPLACE_EXISTING);
    try (FileSystem contents = FileSystems.newFileSystem(jar)) {
      Files.writeString(contents.getPath("mark"), mark);
    }
    return jar;
  }

  /** Sets a header of the jar's manifest, in place of any that would be made up. */
  public TestBundle header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  /** Adds a class, and declares it a component whose service is in {@code dev.tenon.plugin}. */
  public TestBundle component(String className, String service, String source) {
    sources.put(className, PREAMBLE + source);
    components.put(
        "OSGI-INF/" + className + ".xml",
        """
        <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="vendor.%1$s">
          <service><provide interface="dev.tenon.plugin.%2$s"/></service>
          <implementation class="vendor.%1$s"/>
        </scr:component>
        """
            .formatted(className, service));
    return this;
  }

  /** Compiles the sources and writes the jar. */
  public Path build(Path jar) throws IOException {
    Map<String, byte[]> entries = compile();
    Set<String> imports = new TreeSet<>();
    for (byte[] bytes : entries.values()) {
      TENON_CLASS
          .matcher(new String(bytes, StandardCharsets.ISO_8859_1))
          .results()
          .forEach(use -> imports.add(importOf(use.group(1).replace('/', '.'))));
    }
    Manifest manifest = new Manifest();
    if (!components.isEmpty()) {
      manifest.getMainAttributes().putValue("Import-Package", String.join(",", imports));
      manifest
          .getMainAttributes()
          .putValue("Service-Component", String.join(",", components.keySet()));
    }
    headers.forEach(manifest.getMainAttributes()::putValue);
    components.forEach((name, xml) -> entries.put(name, xml.getBytes(StandardCharsets.UTF_8)));
    try (JarOutputStream output = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        output.putNextEntry(new JarEntry(entry.getKey()));
        output.write(entry.getValue());
      }
    }
    return jar;
  }

  private static String importOf(String name) {
    return INTERNAL.matcher(name).matches() ? name + ";internal=" + release() : name;
  }

  private static String release() {
    try (JarFile api = new JarFile(HOME.resolve("lib/platform/ir-api.jar").toFile())) {
      return api.getManifest().getMainAttributes().getValue("Bundle-Version");
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  private Map<String, byte[]> compile() throws IOException {
    Map<String, byte[]> classes = new LinkedHashMap<>();
    if (sources.isEmpty()) {
      return classes;
    }
    Path work = Files.createTempDirectory(Programs.WORK, "bundle-");
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", work.toString(), "-cp"));
    try (Stream<Path> bundles = Files.list(HOME.resolve("bundles"))) {
      arguments.add(
          Stream.concat(bundles, Stream.of(HOME.resolve("lib/platform/ir-api.jar")))
              .map(Path::toString)
              .collect(Collectors.joining(":")));
    }
    for (Map.Entry<String, String> source : sources.entrySet()) {
      Path file = work.resolve(source.getKey() + ".java");
      arguments.add(Files.writeString(file, source.getValue()).toString());
    }
    Programs.tool("javac", arguments.toArray(String[]::new));
    try (Stream<Path> files = Files.list(work.resolve("vendor"))) {
      for (Path file : files.toList()) {
        classes.put("vendor/" + file.getFileName(), Files.readAllBytes(file));
      }
    }
    return classes;
  }
}
