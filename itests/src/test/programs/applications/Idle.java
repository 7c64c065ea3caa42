package applications;

/** Repeats each line of its input, and otherwise does nothing that could get hot. */
public final class Idle {
  private Idle() {}

  public static void main(String[] arguments) {
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      IO.println(line);
    }
  }
}
