package dev.tenon.aot.desugar;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.function.Consumer;

/**
 * A lambda or a method reference, as {@link java.lang.invoke.LambdaMetafactory} specifies it. Its
 * class has a field for each captured value, and passes them and its arguments to the {@link
 * #body}.
 */
final class Lambda {
  /** The static method of its class that takes the place of the site. */
  static final String FACTORY = "make";

  /** The only instance of a lambda that captures nothing. */
  private static final String INSTANCE = "instance";

  private final String methodName;
  private final MethodTypeDesc factory;
  private final List<ClassDesc> captured;
  private final MethodTypeDesc erased;
  private final DirectMethodHandleDesc target;
  private final MethodTypeDesc instantiated;

  Lambda(InvokeDynamicInstruction site) {
    methodName = site.name().stringValue();
    factory = site.typeSymbol();
    captured = factory.parameterList();
    erased = (MethodTypeDesc) site.bootstrapArgs().get(0);
    target = (DirectMethodHandleDesc) site.bootstrapArgs().get(1);
    instantiated = (MethodTypeDesc) site.bootstrapArgs().get(2);
  }

  /** The other factory is for lambdas that are serializable or have several interfaces. */
  static boolean isAt(InvokeDynamicInstruction site) {
    DirectMethodHandleDesc bootstrap = site.bootstrapMethod();
    return bootstrap.owner().descriptorString().equals("Ljava/lang/invoke/LambdaMetafactory;")
        && bootstrap.methodName().equals("metafactory");
  }

  MethodTypeDesc bodyType() {
    return erased.insertParameterTypes(0, factory.parameterArray());
  }

  /** Converts the arguments, calls the target, and converts its result. */
  void body(CodeBuilder code) {
    MethodTypeDesc wanted = target.invocationType();
    if (target.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
      code.new_(target.owner()).dup();
    }
    load(code, captured);
    for (int i = 0; i < erased.parameterCount(); i++) {
      int index = captured.size() + i;
      code.loadLocal(TypeKind.from(erased.parameterType(i)), code.parameterSlot(index));
      cast(code, erased.parameterType(i), instantiated.parameterType(i));
      Boxes.convert(code, instantiated.parameterType(i), wanted.parameterType(index));
    }
    Opcode opcode =
        switch (target.kind()) {
          case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
          case VIRTUAL -> Opcode.INVOKEVIRTUAL;
          case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
          default -> Opcode.INVOKESPECIAL;
        };
    MethodTypeDesc declared = MethodTypeDesc.ofDescriptor(target.lookupDescriptor());
    code.invoke(opcode, target.owner(), target.methodName(), declared, target.isOwnerInterface());
    if (!erased.returnType().equals(CD_void)) {
      Boxes.convert(code, wanted.returnType(), erased.returnType());
      cast(code, wanted.returnType(), erased.returnType());
    }
    code.return_(TypeKind.from(erased.returnType()));
  }

  /** Its class, given what writes a call of the body. */
  byte[] file(ClassDesc self, Consumer<CodeBuilder> callOfBody) {
    return ClassFile.of()
        .build(
            self,
            out -> {
              out.withFlags(ACC_FINAL | ACC_SYNTHETIC).withInterfaceSymbols(factory.returnType());
              addState(out, self);
              addFactory(out, self);
              out.withMethodBody(
                  methodName,
                  erased,
                  ACC_PUBLIC,
                  code -> {
                    for (int i = 0; i < captured.size(); i++) {
                      code.aload(0).getfield(self, field(i), captured.get(i));
                    }
                    load(code, erased.parameterList());
                    callOfBody.accept(code);
                    code.return_(TypeKind.from(erased.returnType()));
                  });
            });
  }

  private void addState(ClassBuilder out, ClassDesc self) {
    for (int i = 0; i < captured.size(); i++) {
      out.withField(field(i), captured.get(i), ACC_FINAL);
    }
    out.withMethodBody(
        INIT_NAME,
        factory.changeReturnType(CD_void),
        0,
        code -> {
          code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
          for (int i = 0; i < captured.size(); i++) {
            code.aload(0).loadLocal(TypeKind.from(captured.get(i)), code.parameterSlot(i));
            code.putfield(self, field(i), captured.get(i));
          }
          code.return_();
        });
  }

  private void addFactory(ClassBuilder out, ClassDesc self) {
    if (!captured.isEmpty()) {
      out.withMethodBody(FACTORY, factory, ACC_STATIC, code -> construct(code, self).areturn());
      return;
    }
    out.withField(INSTANCE, self, ACC_STATIC | ACC_FINAL);
    out.withMethodBody(
        CLASS_INIT_NAME,
        MTD_void,
        ACC_STATIC,
        code -> construct(code, self).putstatic(self, INSTANCE, self).return_());
    out.withMethodBody(
        FACTORY, factory, ACC_STATIC, code -> code.getstatic(self, INSTANCE, self).areturn());
  }

  private CodeBuilder construct(CodeBuilder code, ClassDesc self) {
    load(code.new_(self).dup(), captured);
    return code.invokespecial(self, INIT_NAME, factory.changeReturnType(CD_void));
  }

  private static String field(int index) {
    return "captured" + index;
  }

  /** Pushes the first parameters, which have these types. */
  private static void load(CodeBuilder code, List<ClassDesc> types) {
    for (int i = 0; i < types.size(); i++) {
      code.loadLocal(TypeKind.from(types.get(i)), code.parameterSlot(i));
    }
  }

  private static void cast(CodeBuilder code, ClassDesc from, ClassDesc to) {
    if (!to.isPrimitive() && !to.equals(from) && !to.equals(CD_Object)) {
      code.checkcast(to);
    }
  }
}
