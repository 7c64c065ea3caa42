package dev.tenon.itests.fuzz;

import dev.tenon.itests.fuzz.bytecode.BytecodeGenerator;
import dev.tenon.itests.fuzz.source.SourceGenerator;
import java.util.List;

/** The generators that there are. */
final class Generators {
  static final List<ProgramGenerator> ALL = List.of(new BytecodeGenerator(), new SourceGenerator());

  private Generators() {}

  static ProgramGenerator named(String name) {
    return ALL.stream()
        .filter(generator -> generator.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no generator is called " + name));
  }
}
