package dev.tenon.ir.text;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Value;
import java.util.HashMap;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Prints one function again and again, line by line, for a reader that compares the texts. Frame
 * states are named by their contents, so a line is the same for as long as its meaning is.
 */
public final class IrLines {
  /** Gets the lines of the text form in order, without their indentation. */
  @ConsumerType
  public interface Reader {
    /** The block's label with its parameters. The entry block has one too. */
    void block(Block block, String text);

    /** A frame state or a virtual object, before its first use. */
    void definition(String text);

    /** An instruction of the last block. */
    void instruction(Instruction instruction, String text);
  }

  private final Function function;
  private final DeclarationPrinter declared = new DeclarationPrinter();
  private final Map<String, String> states = new HashMap<>();
  private final FunctionPrinter namer;

  /** For one function. */
  public IrLines(Function function) {
    this.function = function;
    this.namer = new FunctionPrinter(function, declared);
  }

  /** Prints the function as it is now. */
  public void print(Reader reader) {
    new FunctionPrinter(function, declared, states).print(reader);
  }

  /** How the lines refer to a value. */
  public String name(Value value) {
    return namer.value(value, null);
  }

  /** How the lines refer to a block. */
  public String name(Block block) {
    return namer.label(block);
  }
}
