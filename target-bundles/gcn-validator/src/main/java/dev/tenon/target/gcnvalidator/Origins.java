package dev.tenon.target.gcnvalidator;

import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnvalidator.Placement.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Follows each byte of a temporary back through copies and vectors within its register file. In SSA
 * form, bytes that come from the same one are equal wherever both are live.
 */
final class Origins {
  private record Place(int temp, int index) {}

  private final Map<Place, Place> origins = new HashMap<>();

  Origins(Subject subject) {
    for (Instruction at : subject.instructions()) {
      List<Operand> operands = at.operands();
      if (at.opcode() == Pseudo.P_EXTRACT_VECTOR) {
        if (!at.results().isEmpty() && operands.size() == 2 && operands.get(1).isConstant()) {
          long skipped = operands.get(1).bits() * at.result(0).bytes();
          note(at.results().subList(0, 1), operands.subList(0, 1), skipped);
        }
      } else if (at.opcode() == Pseudo.P_PARALLEL_COPY
          || at.opcode() == Pseudo.P_CREATE_VECTOR
          || at.opcode() == Pseudo.P_SPLIT_VECTOR) {
        note(at.results(), operands, 0);
      }
    }
  }

  /** The results' bytes, laid end to end, are the operands' after some that are skipped. */
  private void note(List<Operand> results, List<Operand> operands, long skipped) {
    long to = skipped;
    for (Operand result : results) {
      long from = 0;
      for (Operand source : operands) {
        if (result.isTemp()
            && source.isTemp()
            && result.isVgpr() == source.isVgpr()
            && result.regClass().linear() == source.regClass().linear()) {
          long end = Math.min(to + result.bytes(), from + source.bytes());
          for (long at = Math.max(to, from); at < end; at++) {
            origins.put(
                new Place(result.temp().id(), (int) (at - to)), of(source, (int) (at - from)));
          }
        }
        from += source.bytes();
      }
      to += result.bytes();
    }
  }

  private Place of(Operand temp, int index) {
    Place place = new Place(temp.temp().id(), index);
    return origins.getOrDefault(place, place);
  }

  /** Whether two temporaries with registers have the same bits in each byte that they share. */
  boolean agree(Operand one, Operand other) {
    Span a = Span.of(one);
    Span b = Span.of(other);
    return IntStream.range(Math.max(a.start(), b.start()), Math.min(a.end(), b.end()))
        .allMatch(at -> of(one, at - a.start()).equals(of(other, at - b.start())));
  }
}
