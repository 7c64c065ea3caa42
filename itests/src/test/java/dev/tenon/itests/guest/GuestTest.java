package dev.tenon.itests.guest;

import static dev.tenon.itests.jit.Programs.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An application that uses the same libraries as Tenon shows just what it shows under C2, and its
 * configuration does not reach Tenon's copies of them.
 */
class GuestTest {
  private static final String LOGBACK =
      """
      <configuration>
        <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
          <encoder><pattern>own layout: %logger %message%n</pattern></encoder>
        </appender>
        <root level="INFO"><appender-ref ref="console"/></root>
      </configuration>
      """;

  @TempDir static Path directory;

  private static String classPath;
  private static Result alone;

  @BeforeAll
  static void runTheApplicationWithoutTenon() throws Exception {
    classPath =
        Stream.of("org.apache.felix.framework", "slf4j-api", "logback-classic", "logback-core")
            .map(name -> Programs.HOME.resolve("lib/platform/" + name + ".jar").toString())
            .collect(Collectors.joining(":", directory + ":", ""));
    List<String> javac = new ArrayList<>(Programs.ACCESS);
    javac.addAll(List.of("-proc:none", "-cp", classPath, "-d", directory.toString()));
    javac.add("src/test/guest/Landlord.java");
    Programs.tool("javac", javac.toArray(String[]::new));
    write("own-logback.xml", LOGBACK);
    write("lease.txt", "signed");
    String manifest =
        write("tenant.mf", "Bundle-ManifestVersion: 2\nBundle-SymbolicName: tenant\n");
    Programs.tool("jar", "-cfm", file("tenant.jar"), manifest, "-C", file(""), "lease.txt");

    alone = run("landlord", Programs.JAVA, "-XX:+UnlockExperimentalVMOptions", "-XX:+EnableJVMCI");
    assertEquals(0, alone.status(), alone.error());
    for (String line :
        List.of(
            "lease: signed",
            "tenant is in state 32",
            "1 providers, 1 parser factories",
            "the status listener was told: true",
            "properties changed: false")) {
      assertTrue(alone.output().contains("own layout: landlord " + line), alone.output());
    }
  }

  /** With {@code --wait} Tenon starts before the application; otherwise beside it. */
  @ParameterizedTest
  @ValueSource(strings = {"--wait", "--verify"})
  void theApplicationRunsUndisturbedOnTenonsCode(String option) throws Exception {
    Result result =
        run(
            "guest",
            Programs.TENON,
            option,
            "--strict",
            "--stats=guest.json",
            "--log=guest.log",
            "java");
    assertEquals(alone, result);
    assertTrue(Programs.statistics("guest").contains("\"name\": \"Landlord::mix("));
    String log = Files.readString(WORK.resolve("guest.log"));
    assertTrue(log.contains("compiled Landlord::mix"), log);
    assertFalse(log.contains("own layout"), log);
  }

  private static Result run(String name, String... java) throws Exception {
    List<String> command = new ArrayList<>(List.of(java));
    command.addAll(Programs.ACCESS);
    command.addAll(
        List.of(
            "-Dlogback.configurationFile=" + file("own-logback.xml"),
            "-Dlogback.statusListenerClass=Landlord$Listener",
            "-Dslf4j.provider=Landlord$Provider",
            "-Djavax.xml.parsers.SAXParserFactory=Landlord$Parsers",
            "-Dds.loglevel=debug",
            "-Dds.showtrace=true",
            "-Dds.delayed.keepInstances=false",
            "-Dfelix.log.level=2",
            "-Dfelix.service.urlhandlers=true",
            "-Dorg.osgi.framework.system.packages=org.osgi.framework",
            "-Dorg.osgi.framework.system.capabilities=landlord",
            "-Dorg.osgi.framework.bootdelegation=*",
            "-Dorg.osgi.framework.bundle.parent=app",
            "-Dfelix.startlevel.bundle=5",
            "-Dorg.osgi.framework.startlevel.beginning=5",
            "-Dorg.osgi.framework.storage=" + file("felix-cache"),
            "-Dorg.osgi.framework.storage.clean=onFirstInit",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=dontinline,Landlord::mix",
            "-cp",
            classPath,
            "Landlord",
            file("tenant.jar")));
    return Programs.run(Programs.process(name, command));
  }

  private static String write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text).toString();
  }

  private static String file(String name) {
    return directory.resolve(name).toString();
  }
}
