package dev.tenon.itests.kernels;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * One call of a kernel, in the words that driver.h reads and writes.
 *
 * @param layouts by parameter; only those of arrays of records count
 */
record Call(Method method, Object[] arguments, Layout[] layouts) {
  /** How C holds an array of records. driver.h knows the order. */
  enum Layout {
    POINTERS,
    NULL_FREE_POINTERS,
    FLAT,
    FLAT_AND_NULL_FREE
  }

  /** The arguments, as they are now. */
  String input() {
    StringJoiner words = new StringJoiner(" ");
    for (int i = 0; i < arguments.length; i++) {
      Object argument = arguments[i];
      if (!method.getParameterTypes()[i].isArray()) {
        addNumbers(argument, words);
      } else if (argument == null || firstIndexOf(argument) < i) {
        words.add(argument == null ? "0" : Integer.toHexString(2 + firstIndexOf(argument)));
      } else {
        words.add("1").add(Integer.toHexString(layouts[i].ordinal()));
        addElements(argument, words.add(Integer.toHexString(Array.getLength(argument))));
      }
    }
    return words.toString();
  }

  /** Makes the call here, and gives the exception or the result, and then the arrays. */
  String answer() throws IllegalAccessException {
    StringJoiner words = new StringJoiner(" ");
    try {
      method.setAccessible(true);
      Object result = method.invoke(null, arguments);
      if (result == null && method.getReturnType() != void.class) {
        words.add(NullPointerException.class.getName()); // A struct cannot be null.
      } else {
        addNumbers(result, words.add("ok"));
      }
    } catch (InvocationTargetException thrown) {
      words.add(thrown.getCause().getClass().getName());
    }
    for (int i = 0; i < arguments.length; i++) {
      Object argument = arguments[i];
      if (argument != null && argument.getClass().isArray() && firstIndexOf(argument) == i) {
        addElements(argument, words.add(method.getParameters()[i].getName() + ":"));
      }
    }
    return words.toString();
  }

  private int firstIndexOf(Object array) {
    int index = 0;
    while (arguments[index] != array) {
      index++;
    }
    return index;
  }

  /** A record has a word before it that says whether it is there. */
  private static void addElements(Object array, StringJoiner words) {
    for (int i = 0; i < Array.getLength(array); i++) {
      Object element = Array.get(array, i);
      if (array instanceof Object[]) {
        words.add(element == null ? "0" : "1");
      }
      addNumbers(element, words);
    }
  }

  /** All NaNs are one. */
  private static void addNumbers(Object value, StringJoiner words) {
    switch (value) {
      case null -> {}
      case Boolean truth -> words.add(truth ? "1" : "0");
      case Character code -> words.add(Integer.toHexString(code));
      case Byte number -> words.add(Integer.toHexString(Byte.toUnsignedInt(number)));
      case Short number -> words.add(Integer.toHexString(Short.toUnsignedInt(number)));
      case Integer number -> words.add(Integer.toHexString(number));
      case Long number -> words.add(Long.toHexString(number));
      case Float number -> words.add(Integer.toHexString(Float.floatToIntBits(number)));
      case Double number -> words.add(Long.toHexString(Double.doubleToLongBits(number)));
      default -> componentsOf(value).forEach(component -> addNumbers(component, words));
    }
  }

  private static List<Object> componentsOf(Object record) {
    List<Object> values = new ArrayList<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        values.add(accessor.invoke(record));
      } catch (ReflectiveOperationException failure) {
        throw new IllegalStateException(failure);
      }
    }
    return values;
  }
}
