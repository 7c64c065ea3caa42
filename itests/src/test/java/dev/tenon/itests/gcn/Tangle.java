package dev.tenon.itests.gcn;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Writes a kernel whose blocks jump to each other at random, which gives the irreducible cycles
 * that Java source cannot. Each block uses up fuel, and changes a uniform and a divergent value.
 */
final class Tangle {
  private static final int INDEX = 0;
  private static final int UNIFORM = 1;
  private static final int VALUES = 2;
  private static final int DIVERGENT = 3;
  private static final int FUEL = 4;

  private final Random random;
  private final CodeBuilder code;
  private final List<Label> blocks;
  private final Label end;

  private Tangle(long seed, CodeBuilder code) {
    random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
    this.code = code;
    blocks = Stream.generate(code::newLabel).limit(3 + random.nextInt(6)).toList();
    end = code.newLabel();
  }

  /** A class with the kernel {@code run(int, int, int[])}. */
  static byte[] write(String name, long seed) {
    MethodTypeDesc type = MethodTypeDesc.of(CD_void, CD_int, CD_int, CD_int.arrayType());
    int flags = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;
    return ClassFile.of()
        .build(
            ClassDesc.of(name),
            builder ->
                builder.withMethodBody("run", type, flags, code -> new Tangle(seed, code).write()));
  }

  private void write() {
    code.aload(VALUES).iload(INDEX).iaload().istore(DIVERGENT).bipush(20).istore(FUEL);
    branch();
    for (Label block : blocks) {
      code.labelBinding(block).iinc(FUEL, -1).iload(FUEL).iflt(end);
      for (int variable : new int[] {UNIFORM, DIVERGENT}) {
        code.iload(variable)
            .loadConstant(random.nextInt() | 1)
            .imul()
            .iload(FUEL)
            .iadd()
            .istore(variable);
      }
      branch();
    }
    code.labelBinding(end)
        .aload(VALUES)
        .iload(INDEX)
        .iload(DIVERGENT)
        .iload(UNIFORM)
        .ixor()
        .iastore()
        .return_();
  }

  /** Every block can also be reached from the one before it. */
  private void branch() {
    code.iload(random.nextInt(3) == 0 ? UNIFORM : DIVERGENT).bipush(random.nextInt(8, 30)).ishr();
    if (random.nextInt(4) > 0) {
      code.iconst_1().iand().ifeq(any());
      return;
    }
    Label next = code.newLabel();
    code.iconst_3()
        .iand()
        .tableswitch(next, List.of(SwitchCase.of(0, any()), SwitchCase.of(1, any())));
    code.labelBinding(next);
  }

  private Label any() {
    return blocks.get(random.nextInt(blocks.size()));
  }
}
