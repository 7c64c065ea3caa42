package dev.tenon.runtime.embed;

import dev.tenon.platform.AheadOfTimeHost.Root;
import dev.tenon.platform.Survey;
import dev.tenon.runtime.InputException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** A method that a program wants a handle for. */
record Kernel(Method method, Survey.ClassFiles files) {
  /** A method handle has 255 slots, and an array takes four of them on its way to C. */
  private static final int MOST_PARAMETERS = 60;

  Root root() {
    MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    return new Root(
        method.getDeclaringClass().getName(), method.getName(), type.descriptorString());
  }

  /** Refuses a method that no handle can stand for. */
  void check() {
    if (files.find(root().className()) == null) {
      throw refusal("its class loader does not give out the file of its class");
    }
    if (!Modifier.isStatic(method.getModifiers())) {
      throw refusal("it is not static");
    }
    if (method.getParameterCount() > MOST_PARAMETERS) {
      throw refusal("it has more than " + MOST_PARAMETERS + " parameters");
    }
    for (Class<?> parameter : method.getParameterTypes()) {
      Class<?> element = parameter;
      while (element.isArray()) {
        element = element.componentType();
      }
      if (!element.isPrimitive()) {
        throw refusal(
            "it takes a " + parameter.getTypeName() + "; pass primitives and arrays of them");
      }
    }
    if (!method.getReturnType().isPrimitive()) {
      throw refusal(
          "it returns a "
              + method.getReturnType().getTypeName()
              + "; return a primitive, or fill an array of the caller's");
    }
  }

  /** Begins with the method's first line, if its file tells that. */
  InputException refusal(String reason) {
    Root root = root();
    byte[] bytes = files.find(root.className());
    String line = bytes == null ? "" : firstLine(ClassFile.of().parse(bytes), root);
    return new InputException(line + root.className() + "::" + root.name(), reason);
  }

  private static String firstLine(ClassModel file, Root root) {
    String source =
        file.findAttribute(Attributes.sourceFile())
            .map(attribute -> attribute.sourceFile().stringValue())
            .orElse(root.className());
    return file.methods().stream()
        .filter(each -> each.methodName().equalsString(root.name()))
        .filter(each -> each.methodType().equalsString(root.descriptor()))
        .flatMap(each -> each.findAttribute(Attributes.code()).stream())
        .flatMap(code -> code.findAttributes(Attributes.lineNumberTable()).stream())
        .flatMap(table -> table.lineNumbers().stream())
        .findFirst()
        .map(first -> source + ":" + first.lineNumber() + ": ")
        .orElse("");
  }
}
