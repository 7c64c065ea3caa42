package dev.tenon.phase.reshaping;

import org.junit.jupiter.api.Tag;

@Tag("long")
class ThoroughExpansionTest extends ExpansionTest {
  @Override
  boolean isThorough() {
    return true;
  }
}
