package dev.tenon.itests.fuzz;

import dev.tenon.itests.fuzz.Choices.Span;
import dev.tenon.itests.fuzz.ProgramGenerator.Order;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a failing program small by editing the {@link Choices} that it came from, and so knows
 * nothing of any generator. An edit is kept if the program still fails and its choices are fewer,
 * or as many but lower. Coarse edits come before fine ones, again and again until none is kept.
 */
final class Shrinker {
  /** Tells whether a program fails as the original did. */
  interface Oracle {
    boolean fails(Program program) throws Exception;
  }

  /** The edits that start at a place in the sequence. */
  private interface Pass {
    List<List<Integer>> edits(int place);
  }

  private final ProgramGenerator generator;
  private final Oracle oracle;
  private final Set<String> tried = new HashSet<>();
  private int attemptsLeft;
  private Program best;
  private List<Integer> sequence;
  private List<Span> spans;

  /** Starts from a failing program and the choices that were drawn for it. */
  Shrinker(ProgramGenerator generator, Program program, Choices choices, Oracle oracle) {
    this.generator = generator;
    this.oracle = oracle;
    keep(program, choices);
  }

  /** The smallest failing program that so many attempts find. */
  Program shrink(int attempts) throws Exception {
    attemptsLeft = attempts;
    for (Program before = null; !best.equals(before); ) {
      before = best;
      for (int least = sequence.size() / 4; least > 0; least /= 4) {
        int size = least;
        sweep(place -> cuts(place, size));
      }
      sweep(this::hoists);
      sweep(this::lowerings);
    }
    return best;
  }

  private void sweep(Pass pass) throws Exception {
    for (int place = 0; place < sequence.size() && attemptsLeft > 0; ) {
      if (!keepsAny(pass.edits(place))) {
        place++;
      }
    }
  }

  /** Ends the sequence at a span, deletes a run of spans, or makes one as simple as can be. */
  private List<List<Integer>> cuts(int place, int leastSize) {
    List<List<Integer>> edits = new ArrayList<>();
    for (Span span : spansAt(place)) {
      int end = span.end();
      while (end - place < leastSize && successor(span.kind(), end) > end) {
        end = successor(span.kind(), end);
      }
      if (end - place >= leastSize) {
        edits.add(splice(place, end, List.of()));
        edits.add(splice(place, end, List.of(0)));
        edits.add(splice(place, end, List.of(0, 0)));
      }
    }
    return edits;
  }

  /** Puts a span in the place of the one around it. */
  private List<List<Integer>> hoists(int place) {
    List<List<Integer>> edits = new ArrayList<>();
    for (Span outer : spansAt(place)) {
      for (Span inner : spans) {
        if (inner.kind().equals(outer.kind())
            && inner.start() > place
            && inner.end() <= outer.end()) {
          edits.add(splice(place, outer.end(), sequence.subList(inner.start(), inner.end())));
        }
      }
      edits.add(splice(place, outer.end(), Collections.nCopies(outer.end() - place, 0)));
    }
    return edits;
  }

  private List<List<Integer>> lowerings(int place) {
    return sequence.get(place) == 0 ? List.of() : List.of(splice(place, place + 1, List.of(0)));
  }

  private List<Span> spansAt(int place) {
    return spans.stream().filter(span -> span.start() == place && span.end() > place).toList();
  }

  /** The end of the span of that kind which starts at the place, or else the place. */
  private int successor(String kind, int place) {
    return spansAt(place).stream()
        .filter(span -> span.kind().equals(kind))
        .mapToInt(Span::end)
        .findFirst()
        .orElse(place);
  }

  private List<Integer> splice(int start, int end, List<Integer> replacement) {
    List<Integer> edited = new ArrayList<>(sequence.subList(0, start));
    edited.addAll(replacement);
    edited.addAll(sequence.subList(end, sequence.size()));
    return edited;
  }

  private boolean keepsAny(List<List<Integer>> edits) throws Exception {
    for (List<Integer> edit : edits) {
      Choices choices = Choices.replaying(edit);
      Program program = generator.generate(List.of(new Order(best.name(), choices))).getFirst();
      if (isSimpler(choices.sequence())
          && tried.add(program.text())
          && attemptsLeft-- > 0
          && oracle.fails(program)) {
        keep(program, choices);
        return true;
      }
    }
    return false;
  }

  private boolean isSimpler(List<Integer> other) {
    return other.size() == sequence.size()
        ? sum(other) < sum(sequence)
        : other.size() < sequence.size();
  }

  private static long sum(List<Integer> numbers) {
    return numbers.stream().mapToLong(number -> number).sum();
  }

  private void keep(Program program, Choices choices) {
    best = program;
    tried.add(program.text());
    sequence = choices.sequence();
    spans = choices.spans().stream().sorted(Comparator.comparingInt(Span::end).reversed()).toList();
  }
}
