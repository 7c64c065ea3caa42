package dev.tenon.ir.text;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tenon.ir.Block;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class IrLinesTest {
  private static List<String> print(IrLines printer) {
    List<String> lines = new ArrayList<>();
    printer.print(
        new IrLines.Reader() {
          @Override
          public void block(Block block, String text) {
            lines.add(text);
          }

          @Override
          public void definition(String text) {
            lines.add(text);
          }

          @Override
          public void instruction(Instruction instruction, String text) {
            lines.add(text);
          }
        });
    return lines;
  }

  @Test
  void equalStatesShareANameThatOutlastsOtherStates() {
    Function function =
        IrParser.parse(
                """
                func @f(%x: i32) {
                  !first = before 1 locals(%x)
                  poll !first
                  !second = before 2 locals(%x)
                  poll !second
                  !twin = before 2 locals(%x)
                  poll !twin
                  return
                }
                """)
            .getFirst();
    IrLines printer = new IrLines(function);
    print(printer);
    function.entry().first().remove();
    assertEquals(
        List.of("entry(%x: i32):", "!1 = before 2 locals(%x)", "poll !1", "poll !1", "return"),
        print(printer));
  }
}
