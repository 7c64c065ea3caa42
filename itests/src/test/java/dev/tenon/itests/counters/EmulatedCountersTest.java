package dev.tenon.itests.counters;

import dev.tenon.itests.jit.Jdk;
import org.junit.jupiter.api.Tag;

/** The same counts from AArch64 code, in a JVM under qemu. */
@Tag("long")
class EmulatedCountersTest extends CountersTest {
  @Override
  Jdk jdk() {
    return Jdk.AARCH64;
  }
}
