package dev.tenon.ir.text;

import dev.tenon.ir.Function;
import dev.tenon.plugin.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads the text form. Each function gets a compilation of its own, whose class model holds what
 * the text declares. Functions are built as written, so verify them before trusting them.
 */
public final class IrParser {
  private static final int MAX_LENGTH = 16 << 20;

  /** The most classes and interfaces that a text may declare. */
  static final int MAX_CLASSES = 10_000;

  private IrParser() {}

  /** The most characters that a text may have: 16 Mi, or more in a later release. */
  public static int maxLength() {
    return MAX_LENGTH;
  }

  /** {@link #parse(String, Machine)}, for a machine of which nothing is known. */
  public static List<Function> parse(String text) {
    return parse(text, new Machine("none", Set.of()));
  }

  /**
   * The functions of a text, in order. A byte order mark and the kind of line ending do not matter.
   *
   * @param machine what their compilations say that they are for
   * @throws SyntaxException at the first error
   */
  public static List<Function> parse(String text, Machine machine) {
    if (text.length() > MAX_LENGTH) {
      throw new SyntaxException(1, 1, "a text may have at most " + MAX_LENGTH + " characters");
    }
    Scanner in = new Scanner(text);
    TextModel model = new TextModel();
    DeclarationParser declarations = new DeclarationParser(in, model);
    FunctionParser parser = new FunctionParser(in, declarations, model);
    List<Function> functions = new ArrayList<>();
    for (boolean first = true; in.nextLine(); first = false) {
      if (first && in.acceptWord("version")) {
        checkVersion(in);
      } else if (in.acceptWord("func")) {
        functions.add(parser.parse(functions.size(), machine));
      } else if (!declarations.declaration()) {
        throw in.expected("func, class, interface, object, field, flat, method or callee");
      }
    }
    return List.copyOf(functions);
  }

  private static void checkVersion(Scanner in) {
    Scanner.Mark start = in.mark();
    int version = in.intFrom(1);
    if (version > Spelling.VERSION) {
      throw start.error(
          "version " + version + " is newer than this Tenon, which reads " + Spelling.VERSION);
    }
  }
}
