package dev.tenon.phase.intrinsics;

import dev.tenon.interpreter.Datum;
import dev.tenon.interpreter.Meanings;
import dev.tenon.ir.Invocation;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JDK's own functions of numbers, as the meaning of calls to them. */
final class JdkMethods {
  /** A call that would throw stays opaque, so an intrinsic must leave it to the method. */
  static final Meanings MEANINGS =
      (at, operands, _) ->
          at.attribute() instanceof Invocation call ? call(call.method(), operands) : null;

  private static final Pattern OF_NUMBERS =
      Pattern.compile("(java\\.lang\\.\\w+)::(\\w+)\\(([SCIJFD]+)\\)([SCIJFD])");

  private JdkMethods() {}

  /** A file test that calls the method, if it is a function of numbers. */
  static Stream<String> fileTest(String fullName) {
    Matcher parts = OF_NUMBERS.matcher(fullName);
    if (!parts.matches()) {
      return Stream.empty();
    }
    StringJoiner parameters = new StringJoiner(", ");
    StringJoiner arguments = new StringJoiner(", ");
    for (int i = 0; i < parts.group(3).length(); i++) {
      parameters.add("%x" + i + ": " + type(parts.group(3).charAt(i)));
      // Of the powers, only the square is built.
      arguments.add(i == 1 && parts.group(2).equals("pow") ? "2.0" : "%x" + i);
    }
    String result = type(parts.group(4).charAt(0)).substring(0, 3);
    return Stream.of(
        """
        ; run: intrinsics
        class %1$s
        method "%2$s" static bound
        func @f(%3$s) -> %4$s {
          !s = before 0
          %%r: %4$s = invoke.static ["%2$s"] %5$s !s
          return %%r
        }
        ; check: remark: ... built as an intrinsic
        """
            .formatted(parts.group(1), fullName, parameters, result, arguments));
  }

  private static String type(char descriptor) {
    return switch (descriptor) {
      case 'S' -> "i32[-32768, 32767]";
      case 'C' -> "i32[0, 65535]";
      case 'I' -> "i32";
      case 'J' -> "i64";
      case 'F' -> "f32";
      default -> "f64";
    };
  }

  private static @Nullable Datum call(JavaMethod method, List<Datum> operands) {
    if (!OF_NUMBERS.matcher(method.fullName()).matches()) {
      return null;
    }
    Object[] arguments = new Object[operands.size()];
    Arrays.setAll(arguments, i -> boxed(method.parameters().get(i), operands.get(i)));
    Class<?>[] types =
        MethodType.fromMethodDescriptorString(method.descriptor(), null).parameterArray();
    try {
      Class<?> holder = Class.forName(method.holder().name());
      return switch (holder.getMethod(method.name(), types).invoke(null, arguments)) {
        case Character result -> Datum.of((int) result.charValue());
        case Short result -> Datum.of(result.intValue());
        case Object result -> Datum.of((Number) result);
      };
    } catch (InvocationTargetException thrown) {
      return null;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the JDK has no " + method.fullName(), e);
    }
  }

  private static Object boxed(Storage storage, Datum value) {
    return switch (storage) {
      case SHORT -> (short) value.bits();
      case CHAR -> (char) value.bits();
      case INT -> value.asInt();
      case LONG -> value.bits();
      case FLOAT -> value.asFloat();
      default -> value.asDouble();
    };
  }
}
