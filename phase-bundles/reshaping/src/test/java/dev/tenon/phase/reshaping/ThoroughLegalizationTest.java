package dev.tenon.phase.reshaping;

import org.junit.jupiter.api.Tag;

@Tag("long")
class ThoroughLegalizationTest extends LegalizationTest {
  @Override
  int stride() {
    return 1;
  }
}
