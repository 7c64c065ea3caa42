package cases;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Builds a class of cases in this package from bytecode. */
final class Assembly {
  private final ClassDesc self;
  private final int version;
  private final List<Consumer<ClassBuilder>> members = new ArrayList<>();

  Assembly(String simpleName, int version) {
    this.self = ClassDesc.of("cases." + simpleName);
    this.version = version;
  }

  ClassDesc self() {
    return self;
  }

  void add(String name, String descriptor, Consumer<CodeBuilder> code) {
    method(name, descriptor, ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC, code);
  }

  void method(String name, String descriptor, int flags, Consumer<CodeBuilder> code) {
    members.add(
        builder ->
            builder.withMethodBody(name, MethodTypeDesc.ofDescriptor(descriptor), flags, code));
  }

  void field(String name, ClassDesc type, int flags) {
    members.add(builder -> builder.withField(name, type, flags));
  }

  Class<?> define() throws IllegalAccessException {
    byte[] bytes =
        ClassFile.of(ClassFile.DeadCodeOption.KEEP_DEAD_CODE)
            .build(
                self,
                builder -> {
                  builder.withVersion(version, 0).withFlags(ClassFile.ACC_PUBLIC);
                  members.forEach(member -> member.accept(builder));
                });
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    return lookup.ensureInitialized(lookup.defineClass(bytes));
  }
}
