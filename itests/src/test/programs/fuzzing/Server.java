package fuzzing;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the programs that arrive on standard input, until that ends.
 *
 * <p>A request is a 1, the main class's name, the interpreter's answers, and the class files. A
 * reply is one line that starts with {@code reply}, since the JVM may print too. Without answers in
 * the request, this JVM is the interpreter and replies with them. Otherwise it replies with the
 * counts of a {@link Trial}. Either way a failure is told instead, after a {@code !}.
 */
public final class Server {
  private Server() {}

  public static void main(String[] arguments) throws IOException {
    DataInputStream input = new DataInputStream(new BufferedInputStream(System.in));
    while (input.read() == 1) {
      String name = input.readUTF();
      String answers = input.readUTF();
      Map<String, byte[]> classes = new HashMap<>();
      for (int count = input.readInt(); count > 0; count--) {
        classes.put(input.readUTF(), input.readNBytes(input.readInt()));
      }
      System.out.println("\nreply " + reply(name, classes, answers).replace('\n', ' '));
    }
  }

  private static String reply(String name, Map<String, byte[]> classes, String answers) {
    try {
      Loaded program = new Loaded(name, classes);
      if (answers.isEmpty()) {
        return record(program);
      }
      Trial trial = new Trial(program, List.of(answers.split("\t")));
      trial.run();
      return trial.entered + " " + trial.collections;
    } catch (AssertionError failure) {
      return "!" + failure.getMessage();
    } catch (ReflectiveOperationException | LinkageError broken) {
      return "!broken: " + broken + (broken.getCause() == null ? "" : " from " + broken.getCause());
    }
  }

  private static String record(Loaded program) throws ReflectiveOperationException {
    List<String> answers = new ArrayList<>();
    for (int row = 0; row < Arguments.ALL; row++) {
      answers.add(program.answer(row, false));
    }
    for (int row = 0; row < Arguments.TAME; row++) {
      if (!answers.get(row).equals(program.answer(row, false))) {
        throw new AssertionError("its answer depends on earlier calls");
      }
    }
    return String.join("\t", answers);
  }
}
