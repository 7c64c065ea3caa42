package dev.tenon.phase.values;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Questions to an object that is {@link Form#EITHER}, behind one test of its flag.
 *
 * <pre>x = p.x; y = p.y   =>   (x, y) = flag ? (entry x, entry y) : (reference.x, reference.y)
 * </pre>
 */
final class Choice {
  /** An instruction, what it gives if the object is virtual, and what stands for it from now on. */
  private record Question(Instruction instruction, Value known, Value result) {}

  private final Contents contents;
  private final int operand;
  private final List<Question> questions = new ArrayList<>(1);

  /** The instructions all have the same value, which refers to the object, as this operand. */
  Choice(Contents contents, int operand) {
    this.contents = contents;
    this.operand = operand;
  }

  void add(Instruction instruction, Value known, Value result) {
    questions.add(new Question(instruction, known, result));
  }

  /** Has them all replaced by code at the path's place. */
  void plan(Path path) {
    path.trial.edits.build(path.place(), this::build);
    for (Question question : questions) {
      path.trial.replace(question.instruction, question.result);
    }
  }

  private void build(Builder builder) {
    Block real = Edits.ifVirtual(builder, contents.flag());
    Block meeting = builder.function().newBlock();
    Value[] known = new Value[questions.size()];
    for (int i = 0; i < known.length; i++) {
      known[i] = questions.get(i).known;
      questions.get(i).result.replaceWith(meeting.addParameter(questions.get(i).result.type()));
    }
    builder.jump(meeting, known);

    Type wanted = questions.getFirst().instruction.operand(operand).type();
    Value reference = Edits.pinned(builder.at(real), contents.reference(), wanted);
    Value[] asked = new Value[known.length];
    for (int i = 0; i < asked.length; i++) {
      Instruction original = questions.get(i).instruction;
      Value[] operands = original.operands();
      operands[operand] = reference;
      asked[i] =
          builder.append(original.op(), original.type(), original.attribute(), null, operands);
    }
    builder.jump(meeting, asked);
    builder.at(meeting);
  }
}
