package dev.tenon.itests.fuzz.bytecode;

import dev.tenon.itests.fuzz.Choices;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One method's code as it is written, with the frame and the exception ranges at its end.
 *
 * <p>It keeps the code verifiable in one respect: a range is closed before any instruction whose
 * frame would not suit the range's handler.
 */
final class Emitter {
  static final ClassDesc HOOKS = ClassDesc.of("fuzzing.Hooks");

  // The parameters, the checksum and the fuel keep their slots and types throughout.
  static final int A = 0;
  static final int B = 1;
  static final int C = 2;
  static final int D = 4;
  static final int LATE = 6;
  static final int SUM = 7;
  static final int FUEL = 9;

  /** From here on, each level of nesting has a slot for its lock or its return address. */
  static final int NESTING = 10;

  static final int SCRATCH = 14;

  /** An exception range. Of those that cover an instruction, the highest rank is tried first. */
  record Range(Label start, Target handler, Optional<ClassDesc> caught, int rank) {}

  private record Closed(Range range, Label end) {}

  final CodeBuilder code;
  final Choices choices;
  final List<Range> open = new ArrayList<>();
  Frame frame = new Frame();

  /** The scratch slots that have been stored to. */
  BitSet written = new BitSet();

  private final List<Closed> closed = new ArrayList<>();

  Emitter(CodeBuilder code, Choices choices) {
    this.code = code;
    this.choices = choices;
  }

  /** Pops the top operand into a scratch local, whatever that and its neighbours held. */
  void store(int slot) {
    Frame after = frame.copy();
    Type type = after.stack.removeLast();
    for (int half = slot; half < slot + type.size(); half++) {
      after.clobber(half);
      written.set(half);
    }
    after.locals.put(slot, type);
    become(after);
    if (slot % 4 == 3) {
      code.with(StoreInstruction.of(opcode(type, "STORE_W"), slot));
    } else {
      code.storeLocal(type.kind(), slot);
    }
  }

  /** Pops the top operand into the checksum. This cannot throw. */
  void fold() {
    switch (frame.stack.removeLast()) {
      case INT -> code.i2l();
      case LONG -> {}
      case FLOAT -> call(ClassDesc.of("java.lang.Float"), "floatToIntBits", "(F)I").i2l();
      case DOUBLE -> call(ClassDesc.of("java.lang.Double"), "doubleToLongBits", "(D)J");
      default -> call(Type.CELL.descriptor, "digest", "(Ljava/lang/Object;)J");
    }
    code.lload(SUM).loadConstant(31L).lmul().ladd().lstore(SUM);
  }

  void foldDownTo(int height) {
    while (frame.stack.size() > height) {
      fold();
    }
  }

  void foldLocal(int slot) {
    Type type = frame.locals.get(slot);
    code.loadLocal(type.kind(), slot);
    frame.stack.add(type);
    fold();
  }

  CodeBuilder call(ClassDesc owner, String name, String descriptor) {
    return code.invokestatic(owner, name, MethodTypeDesc.ofDescriptor(descriptor));
  }

  /** Declares the frame of the next instruction. */
  void become(Frame next) {
    close(range -> !next.hasLocalsOf(range.handler().frame()));
    frame = next.copy();
  }

  void bind(Target target) {
    become(target.frame());
    code.labelBinding(target.label());
  }

  void cover(Target handler, Optional<ClassDesc> caught, int rank) {
    open.add(new Range(code.newBoundLabel(), handler, caught, rank));
    // A range must not be empty.
    code.nop();
  }

  void close(Predicate<Range> which) {
    for (Range range : open.stream().filter(which).toList()) {
      closed.add(new Closed(range, code.newBoundLabel()));
      open.remove(range);
    }
  }

  void writeExceptionTable() {
    closed.sort(Comparator.comparingInt(each -> -each.range().rank()));
    for (Closed each : closed) {
      Range range = each.range();
      code.with(
          ExceptionCatch.of(
              range.handler().label(),
              range.start(),
              each.end(),
              range.caught().map(code.constantPool()::classEntry)));
    }
  }

  /** The member of a family of opcodes, such as {@code ADD}, for a type. */
  static Opcode opcode(Type type, String family) {
    return Opcode.valueOf((Type.NUMBERS.contains(type) ? type.name().charAt(0) : 'A') + family);
  }
}
