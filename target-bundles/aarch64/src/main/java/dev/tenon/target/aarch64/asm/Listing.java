package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Notes each instruction in Arm's syntax, for a buffer that keeps notes. The text is made from the
 * operands and not from the bits, so another assembler can check the one against the other.
 */
final class Listing {
  /** A register under its name for this size. */
  record Sized(Size size, Register register) {}

  /** A vector register with so many lanes. */
  record Shaped(Size lane, int lanes, Register register) {
    static Shaped of(Arrangement shape, Register register) {
      return new Shaped(shape.lane(), (shape.full() ? 16 : 8) / shape.lane().bytes(), register);
    }
  }

  record Element(Size size, Register register, int lane) {}

  /** A shift or an extension of the operand before it. */
  record Modifier(Enum<?> how, int amount) {}

  /** An immediate that is a pattern of bits. */
  record Bits(long bits) {}

  private static final String SCALARS = "bhsdq";

  private final CodeBuffer code;

  Listing(CodeBuffer code) {
    this.code = code;
  }

  /** Whether it is worth preparing operands. */
  boolean isKept() {
    return code.keepsNotes();
  }

  /** An instruction, named by a row of a table or by a text. Plain registers have the size. */
  void add(Object op, Size size, Object... operands) {
    if (isKept()) {
      code.note(() -> line(op, size, operands));
    }
  }

  /** A load or a store of one register, whose name tells a size below a word. */
  void access(String stem, Size size, Size extended, Register data, Address address) {
    if (isKept()) {
      boolean unscaled =
          address instanceof Address.Offset at
              && at.update() == Address.Update.NEVER
              && (at.offset() < 0 || at.offset() % size.bytes() != 0);
      boolean narrow = !data.isVector() && (size != extended || size.compareTo(Size.WORD) < 0);
      String name = unscaled ? stem.substring(0, 2) + "u" + stem.substring(2) : stem;
      add(narrow ? name + suffix(size) : name, size, new Sized(extended, data), address);
    }
  }

  /** An instruction of {@link Neon}, whose form tells the lanes of each register. */
  void neon(Neon op, Arrangement shape, Register to, Register first, Object... more) {
    if (!isKept()) {
      return;
    }
    Size wideLane = Size.ofBytes(2 * shape.lane().bytes());
    Arrangement wide = new Arrangement(wideLane, true);
    Object result =
        switch (op.form()) {
          case LONG, WIDE_SUM, WIDEN, WIDEN_LEFT -> Shaped.of(wide, to);
          case PAIRS -> Shaped.of(new Arrangement(wideLane, shape.full()), to);
          case ACROSS -> to;
          default -> Shaped.of(shape, to);
        };
    boolean takesWide = op.form() == Neon.Form.NARROW || op.form() == Neon.Form.WIDE_SUM;
    List<Object> operands = new ArrayList<>(List.of(result));
    operands.add(
        op == Neon.TBL
            ? "{" + text(Size.BYTE, Shaped.of(Arrangement.BYTES, first)) + "}"
            : Shaped.of(takesWide ? wide : shape, first));
    for (Object operand : more) {
      operands.add(operand instanceof Register second ? Shaped.of(shape, second) : operand);
    }
    boolean halves = takesWide || result.equals(Shaped.of(wide, to));
    boolean upper = shape.full() && halves && op.form() != Neon.Form.PAIRS;
    add(upper ? op + "2" : op, shape.lane(), operands.toArray());
  }

  /** The float or double with these bits. */
  static double number(Size size, long bits) {
    return size == Size.WORD ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  /** The letter by which a mnemonic names an access of less than its register. */
  static String suffix(Size size) {
    return "bhw".substring(size.shift(), size.shift() + 1);
  }

  /** The text of one instruction. A label is its offset from the start of the code. */
  static String line(Object op, Size size, Object... operands) {
    List<Object> shown = new ArrayList<>(List.of(operands));
    shown.remove(new Modifier(Shift.LSL, 0));
    return shown.stream()
        .map(operand -> text(size, operand))
        .collect(Collectors.joining(", ", alias(op, shown) + " ", ""))
        .strip();
  }

  /** The usual name, which may drop a zero register from the operands. */
  private static String alias(Object op, List<Object> operands) {
    if (op instanceof Alu alu && alu.setsFlags() && operands.getFirst() == Register.ZR) {
      operands.removeFirst();
      return alu == Alu.SUBS ? "cmp" : alu == Alu.ADDS ? "cmn" : "tst";
    } else if (op == Alu.ORR
        && operands.size() == 3
        && operands.get(1) == Register.ZR
        && operands.get(2) instanceof Register) {
      operands.remove(1);
      return "mov";
    } else if (op == Multiply.MADD && operands.getLast() == Register.ZR) {
      operands.removeLast();
      return "mul";
    }
    return op.toString().toLowerCase(Locale.ROOT);
  }

  private static String text(Size size, Object operand) {
    return switch (operand) {
      case Register register -> name(size, register);
      case Sized sized -> name(sized.size, sized.register);
      case Shaped(Size lane, int lanes, Register register) ->
          "v" + register.vector() + "." + lanes + SCALARS.charAt(lane.shift());
      case Element(Size lane, Register register, int index) ->
          "v" + register.vector() + "." + SCALARS.charAt(lane.shift()) + "[" + index + "]";
      case Modifier(Enum<?> how, int amount) -> text(size, how) + " #" + amount;
      case Bits(long bits) ->
          "#0x" + Long.toHexString(size == Size.WORD ? bits & 0xFFFF_FFFFL : bits);
      case Number number -> "#" + number;
      case Label label -> "0x" + Integer.toHexString(label.offset());
      case Address address -> address(size, address);
      default -> operand.toString().toLowerCase(Locale.ROOT);
    };
  }

  private static String name(Size size, Register register) {
    if (register.isVector()) {
      return "" + SCALARS.charAt(size.shift()) + register.vector();
    }
    String width = size == Size.DOUBLE ? "x" : "w";
    return switch (register) {
      case SP -> size == Size.DOUBLE ? "sp" : "wsp";
      case ZR -> width + "zr";
      default -> width + register.number();
    };
  }

  private static String address(Size size, Address address) {
    String base = "[" + name(Size.DOUBLE, address.base());
    return switch (address) {
      case Address.Offset(Register _, int offset, Address.Update update) ->
          switch (update) {
            case NEVER -> offset == 0 ? base + "]" : base + ", #" + offset + "]";
            case BEFORE -> base + ", #" + offset + "]!";
            case AFTER -> base + "], #" + offset;
          };
      case Address.Indexed(Register _, Register index, Extend extend, boolean scaled) -> {
        boolean whole = extend == Extend.UXTX;
        String how = whole ? (scaled ? ", lsl" : "") : ", " + text(size, extend);
        String amount = scaled ? " #" + size.shift() : "";
        yield base + ", " + name(whole ? Size.DOUBLE : Size.WORD, index) + how + amount + "]";
      }
    };
  }
}
