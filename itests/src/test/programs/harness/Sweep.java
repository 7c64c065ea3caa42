package harness;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs one method on the {@link Inputs} that its parameters call for. Its answer must depend on
 * nothing else.
 *
 * <p>It is first compiled with a profile of tame inputs, so that the others meet its speculations.
 * Then it gets all of them, again and again, until one piece of code has answered a whole round.
 */
final class Sweep {
  private static final int MAX_CALLS = 50_000;

  private final Method method;
  private final Inputs inputs;

  Sweep(Method method) {
    this.method = method;
    this.inputs = new Inputs(method);
  }

  List<String> answers() throws IllegalAccessException {
    List<String> answers = new ArrayList<>();
    for (int row = 0; row < inputs.count(); row++) {
      answers.add(answer(row));
    }
    return answers;
  }

  void check(String[] expected) throws IllegalAccessException {
    Subject subject = new Subject(method);
    for (int calls = 0; !subject.isCompiled(); calls++) {
      if (calls > MAX_CALLS && !subject.getsCodeAfterAll()) {
        throw new AssertionError("never got Tenon's code");
      }
      call(inputs.row(calls % inputs.tameCount()));
    }
    for (int calls = 0; !round(subject, expected); calls += inputs.count()) {
      if (calls > 2 * MAX_CALLS || (calls > MAX_CALLS && !subject.getsCodeAfterAll())) {
        throw new AssertionError("keeps losing Tenon's code");
      }
    }
    if (method.getAnnotation(Inlines.class) instanceof Inlines inlines) {
      subject.requireInlined(inlines.value());
    }
    if (method.getAnnotation(Builds.class) instanceof Builds builds) {
      subject.requireBuilt(builds);
    }
  }

  /** Checks each call that enters Tenon's code, and tells whether the code lasted through all. */
  private boolean round(Subject subject, String[] expected) throws IllegalAccessException {
    boolean lasted = true;
    for (int row = 0; row < inputs.count(); row++) {
      if (subject.isCompiled()) {
        String actual = answer(row);
        if (!actual.equals(expected[row])) {
          Outcome.compare(Outcome.describe(inputs.row(row)), expected[row], actual);
        }
      } else {
        lasted = false;
        call(inputs.row(row));
      }
    }
    return lasted && subject.isCompiled();
  }

  /** The result or exception, and what has become of the arrays that were passed. */
  private String answer(int row) throws IllegalAccessException {
    Object[] arguments = inputs.row(row);
    String answer = Outcome.describe(call(arguments));
    for (Object argument : arguments) {
      if (argument != null && argument.getClass().isArray()) {
        answer = answer.concat(" leaving ").concat(Outcome.describe(argument));
      }
    }
    return answer;
  }

  private Object call(Object[] arguments) throws IllegalAccessException {
    try {
      return method.invoke(null, arguments);
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof VerifyError broken) {
        throw broken;
      }
      return thrown.getCause();
    }
  }
}
