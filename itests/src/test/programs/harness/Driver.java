package harness;

import java.io.BufferedReader;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/**
 * Runs cases: {@code Driver record|check ANSWERS CLASS[.METHOD]...}. In the interpreter it records
 * the answers. On Tenon it checks them, and prints a verdict for each case.
 *
 * <p>A case is a public static method. In a class named {@code *Cases} it is a {@link Sweep}'s
 * subject. In one named {@code *Scenarios} it is called once, and drives a {@link Subject} itself.
 */
public final class Driver {
  private static final Map<String, Class<?>> holders = new HashMap<>();

  private Driver() {}

  public static void main(String[] arguments) throws Exception {
    Path file = Path.of(arguments[1]);
    Map<String, Method> cases = new TreeMap<>();
    for (String name : List.of(arguments).subList(2, arguments.length)) {
      cases.putAll(find(name));
    }
    switch (arguments[0]) {
      case "record" -> record(cases, file);
      case "check" -> check(cases, file);
      default -> throw new IllegalArgumentException("expected record or check");
    }
  }

  private static void record(Map<String, Method> cases, Path file) throws Exception {
    Properties answers = new Properties();
    for (Map.Entry<String, Method> each : cases.entrySet()) {
      Method method = each.getValue();
      answers.put(
          each.getKey(),
          isScenario(method) ? play(method) : String.join("\n", new Sweep(method).answers()));
    }
    try (Writer writer = Files.newBufferedWriter(file)) {
      answers.store(writer, null);
    }
  }

  private static void check(Map<String, Method> cases, Path file) throws Exception {
    Properties answers = new Properties();
    try (BufferedReader reader = Files.newBufferedReader(file)) {
      answers.load(reader);
    }
    Subject.demandProofs();
    for (Map.Entry<String, Method> each : cases.entrySet()) {
      // The name comes first, so that a crash or a hang is known by it.
      System.out.print(each.getKey() + ": ");
      System.out.flush();
      System.out.println(verdict(each.getValue(), answers.getProperty(each.getKey())));
    }
  }

  private static String verdict(Method method, String expected) throws Exception {
    try {
      if (isScenario(method)) {
        Outcome.compare("the scenario", expected, play(method));
      } else {
        new Sweep(method).check(expected.split("\n", -1));
      }
      return "ok";
    } catch (AssertionError failure) {
      return failure.getMessage();
    }
  }

  private static String play(Method scenario) throws Exception {
    try {
      return Outcome.describe(scenario.invoke(null));
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof AssertionError failure) {
        throw failure;
      }
      throw new AssertionError("threw " + Outcome.describe(thrown.getCause()), thrown);
    }
  }

  private static boolean isScenario(Method method) {
    return method.getDeclaringClass().getName().endsWith("Scenarios");
  }

  private static Class<?> holder(String name) throws Exception {
    if (!holders.containsKey(name)) {
      Class<?> named = Class.forName("cases." + name);
      boolean generates = Generator.class.isAssignableFrom(named);
      holders.put(
          name, generates ? ((Generator) named.getConstructor().newInstance()).generate() : named);
    }
    return holders.get(name);
  }

  private static Map<String, Method> find(String name) throws Exception {
    String[] parts = name.split("\\.", 2);
    Class<?> holder = holder(parts[0]);
    Map<String, Method> cases = new TreeMap<>();
    for (Method method : holder.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers())
          && Modifier.isStatic(method.getModifiers())
          && (parts.length == 1 || parts[1].equals(method.getName()))
          && cases.put(parts[0] + "." + method.getName(), method) != null) {
        throw new IllegalArgumentException(method + " is overloaded");
      }
    }
    if (cases.isEmpty()) {
      throw new IllegalArgumentException("no case is called " + name);
    }
    return cases;
  }
}
