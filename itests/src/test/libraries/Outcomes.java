import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClasspathRoots;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the tests in a jar, and writes a line for each: its id, a tab, and how it ended. */
public final class Outcomes implements TestExecutionListener {
  private final Map<String, String> outcomes = new ConcurrentSkipListMap<>();

  private Outcomes() {}

  /** Takes the jar, which is on the class path, a pattern for class names, and the output file. */
  public static void main(String[] arguments) throws IOException {
    Outcomes listener = new Outcomes();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectClasspathRoots(Set.of(Path.of(arguments[0]))))
                .filters(ClassNameFilter.includeClassNamePatterns(arguments[1]))
                .build(),
            listener);
    Files.write(
        Path.of(arguments[2]),
        listener.outcomes.entrySet().stream()
            .map(test -> test.getKey() + "\t" + test.getValue())
            .toList());
    // Some tests leave threads behind.
    System.exit(0);
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    outcomes.put(test.getUniqueId(), "SKIPPED");
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      System.err.println(test.getUniqueId() + ": " + result.getThrowable().orElseThrow());
    }
    if (test.isTest() || result.getThrowable().isPresent()) {
      String thrown = result.getThrowable().map(each -> " " + each.getClass().getName()).orElse("");
      outcomes.put(test.getUniqueId(), result.getStatus() + thrown);
    }
  }
}
