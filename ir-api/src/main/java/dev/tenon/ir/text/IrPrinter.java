package dev.tenon.ir.text;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import dev.tenon.plugin.ValueLayouts;
import java.util.List;

/**
 * Writes functions in the text form. Parsing the text and printing it again gives the same text.
 *
 * <p>Values and blocks that came from a text keep their names. Others go by their ids.
 */
public final class IrPrinter {
  private IrPrinter() {}

  /** The function, after the declarations that it needs. */
  public static String print(Function function) {
    return print(List.of(function));
  }

  /** A whole file: the version, the declarations that the functions need, and the functions. */
  public static String print(List<Function> functions) {
    DeclarationPrinter declared = new DeclarationPrinter();
    StringBuilder bodies = new StringBuilder();
    ValueLayouts layouts = ValueLayouts.NONE;
    for (Function function : functions) {
      layouts = function.compilation().layouts();
      bodies.append('\n').append(new FunctionPrinter(function, declared).print());
    }
    return "version " + Spelling.VERSION + "\n" + declared.declarations(layouts) + bodies;
  }

  /** The line of an instruction of this function, for a message. */
  public static String line(Function function, Instruction instruction) {
    return alone(function).instruction(instruction);
  }

  /** How the function's text refers to a value, for a message. */
  public static String name(Function function, Value value) {
    return alone(function).value(value, null);
  }

  /** How its function's text refers to a block, for a message. */
  public static String name(Block block) {
    return alone(block.function()).label(block);
  }

  private static FunctionPrinter alone(Function function) {
    return new FunctionPrinter(function, new DeclarationPrinter());
  }
}
