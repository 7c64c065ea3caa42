package dev.tenon.itests.fuzz;

import java.util.List;

/** Turns {@link Choices} into {@link Program}s. It keeps no state, and two threads may share it. */
public interface ProgramGenerator {
  /**
   * A request for one program.
   *
   * @param name the main class's binary name, such as {@code generated.P17}. It must have no
   *     influence on what is drawn
   */
  record Order(String name, Choices choices) {}

  /** The word by which commands and reports know this generator. */
  String name();

  /**
   * One program for each order. They come in batches, since a run of javac has a high fixed cost.
   * The same choices always give the same program, and any choices give a valid one.
   */
  List<Program> generate(List<Order> orders);
}
