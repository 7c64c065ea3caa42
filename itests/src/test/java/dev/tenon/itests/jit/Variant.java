package dev.tenon.itests.jit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Locale;

/** The default pipeline with one part changed, mostly left out. No answer may depend on which. */
public enum Variant {
  WITHOUT_LOOP_FRAGMENTS("disable: [loop-fragments]"),
  WITHOUT_RANGE_CHECKS("disable: [range-checks]"),
  WITHOUT_ALIAS("disable: [alias]"),
  WITHOUT_VALUE_OBJECTS("disable: [value-objects]"),
  WITHOUT_INTRINSICS("disable: [intrinsics]"),
  WITHOUT_VECTORIZER("disable: [vectorizer]"),
  WITHOUT_VECTOR_API("disable: [vector-api]"),
  WITHOUT_VECTOR_ELIMINATION("disable: [vector-elimination]"),
  ALIAS_LEVEL_0("options: {alias: {level: 0}}"),
  ALIAS_LEVEL_1("options: {alias: {level: 1}}"),
  /** Not less but more: counts are effects that every phase has to work around. */
  WITH_COUNTERS("options: {parser: {count: all}}"),
  /** No pipeline can do without the phase, so this leaves out what is optional in it. */
  LEAST_RESHAPING("options: {reshaping: {short-circuits: false, sinking: false}}");

  private final String manifest = name().toLowerCase(Locale.ROOT).replace('_', '-') + ".yaml";

  Variant(String change) {
    try {
      Files.writeString(
          Programs.WORK.resolve(manifest), "version: 1\nextends: default\n" + change + "\n");
    } catch (IOException unwritable) {
      throw new UncheckedIOException(unwritable);
    }
  }

  /** Its file, relative to {@link Programs#WORK}, where the programs run. */
  public String manifest() {
    return manifest;
  }
}
