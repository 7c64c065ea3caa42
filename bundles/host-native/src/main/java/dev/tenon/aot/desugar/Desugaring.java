package dev.tenon.aot.desugar;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Replaces the {@code invokedynamic} instructions of one class by calls of static helpers. Other
 * instructions keep their indexes, and a site that is not understood stays as it is.
 */
public final class Desugaring {
  private static final String HELPER = "tenon$";
  private static final String LAMBDA = "$$Lambda$";

  private final String hostName;
  private final boolean isInterface;
  private final List<Consumer<ClassBuilder>> helpers = new ArrayList<>();
  private final Map<String, byte[]> files = new HashMap<>();

  private Desugaring(ClassModel model) {
    hostName = model.thisClass().asInternalName().replace('/', '.');
    isInterface = model.flags().has(AccessFlag.INTERFACE);
  }

  /**
   * The files of a class and of its lambdas, by their names.
   *
   * @throws IllegalArgumentException if the file is malformed
   */
  public static Map<String, byte[]> of(String name, byte[] file) {
    ClassModel model = ClassFile.of().parse(file);
    if (model.constantPool().bootstrapMethodCount() == 0) {
      return Map.of(name, file);
    }
    Desugaring work = new Desugaring(model);
    // To compute frames anew would take the hierarchy, of which parts may be missing.
    byte[] calling =
        ClassFile.of(ClassFile.StackMapsOption.DROP_STACK_MAPS)
            .transformClass(
                model,
                ClassTransform.transformingMethods(
                    (method, part) -> {
                      if (part instanceof CodeModel code && hasDynamicCall(code)) {
                        method.withCode(out -> work.rewrite(code, out));
                      } else {
                        method.with(part);
                      }
                    }));
    ClassTransform adding = ClassTransform.endHandler(work::addHelpers);
    work.files.put(name, ClassFile.of().transformClass(ClassFile.of().parse(calling), adding));
    return work.files;
  }

  /** Whether a method is one of those that are made here, which have no source. */
  public static boolean hasMade(String className, String methodName) {
    return methodName.startsWith(HELPER) || className.contains(LAMBDA);
  }

  private static boolean hasDynamicCall(CodeModel code) {
    return code.elementStream().anyMatch(InvokeDynamicInstruction.class::isInstance);
  }

  private void rewrite(CodeModel code, CodeBuilder out) {
    // Reading the frames makes their labels, which the walk must then meet.
    Optional<StackMapTableAttribute> frames =
        code.findAttribute(Attributes.stackMapTable())
            .map(table -> StackMapTableAttribute.of(table.entries()));
    int bci = 0;
    for (CodeElement element : code) {
      if (element instanceof InvokeDynamicInstruction site && replace(site, out)) {
        out.nop().nop();
      } else if (element instanceof TableSwitchInstruction table
          && table.highValue() == Integer.MAX_VALUE) {
        List<SwitchCase> cases = cases((CodeAttribute) code, table, bci);
        out.tableswitch(table.lowValue(), table.highValue(), table.defaultTarget(), cases);
      } else {
        out.with(element);
      }
      bci += element instanceof Instruction instruction ? instruction.sizeInBytes() : 0;
    }
    frames.ifPresent(out::with);
  }

  /**
   * The cases of the switch at an index. JDK 25's {@code cases()} runs past the end of a table
   * whose last key is the greatest int.
   */
  private static List<SwitchCase> cases(CodeAttribute code, TableSwitchInstruction table, int bci) {
    Map<Integer, Label> labels = new HashMap<>();
    for (CodeElement element : code) {
      if (element instanceof LabelTarget target) {
        labels.put(code.labelToBci(target.label()), target.label());
      }
    }
    int count = table.highValue() - table.lowValue() + 1;
    ByteBuffer offsets =
        ByteBuffer.wrap(code.codeArray())
            .position(bci + table.sizeInBytes() - count * Integer.BYTES);
    List<SwitchCase> cases = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Label target = labels.get(bci + offsets.getInt());
      if (target == null) {
        throw new IllegalArgumentException("the switch at " + bci + " leads to no stack map frame");
      }
      cases.add(SwitchCase.of(table.lowValue() + i, target));
    }
    return cases;
  }

  /** Writes an {@code invokestatic} and says true, or writes nothing and says false. */
  private boolean replace(InvokeDynamicInstruction site, CodeBuilder out) {
    String bootstrap = site.bootstrapMethod().owner().descriptorString();
    MethodTypeDesc type = site.typeSymbol();
    if (Lambda.isAt(site)) {
      Lambda lambda = new Lambda(site);
      String name = hostName + LAMBDA + helpers.size();
      files.put(name, lambda.file(ClassDesc.of(name), helper(lambda.bodyType(), lambda::body)));
      out.invokestatic(ClassDesc.of(name), Lambda.FACTORY, type);
    } else if (bootstrap.equals(PatternSwitch.BOOTSTRAP) && PatternSwitch.isSimple(site)) {
      helper(type, new PatternSwitch(site)::body).accept(out);
    } else if (bootstrap.equals(RecordMethods.BOOTSTRAP) && site.name().equalsString("equals")) {
      helper(type, new RecordMethods(site)::equality).accept(out);
    } else if (bootstrap.equals(RecordMethods.BOOTSTRAP) && site.name().equalsString("hashCode")) {
      helper(type, new RecordMethods(site)::hash).accept(out);
    } else {
      return false;
    }
    return true;
  }

  /** Plans a method of the class, which thus has its rights. Gives what writes a call of it. */
  private Consumer<CodeBuilder> helper(MethodTypeDesc type, Consumer<CodeBuilder> body) {
    String name = HELPER + helpers.size();
    int flags =
        ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC | (isInterface ? ClassFile.ACC_PUBLIC : 0);
    helpers.add(out -> out.withMethodBody(name, type, flags, body));
    return code -> code.invokestatic(ClassDesc.of(hostName), name, type, isInterface);
  }

  private void addHelpers(ClassBuilder out) {
    helpers.forEach(helper -> helper.accept(out));
  }
}
