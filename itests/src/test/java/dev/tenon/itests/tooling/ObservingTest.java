package dev.tenon.itests.tooling;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The tools that only look see compiled frames as they are. */
class ObservingTest {
  @Test
  void threadDumpsShowInlinedFramesAndTheirLocks() throws Exception {
    Tooled.passes("dumping", List.of(), "-XX:+StartAttachListener", "tooling.Dumping");
  }

  @Test
  void aFlightRecordingHasSamplesAndCompilations() throws Exception {
    Tooled.passes("recording", List.of(), "tooling.Recording");
  }
}
