package dev.tenon.target.gcnisa.op;

import dev.tenon.target.gcnisa.Chips;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** An opcode's row of the table. {@link Opcode} has a method for each column. */
public record Row(
    String mnemonic,
    Format format,
    int number,
    Chips chips,
    List<Slot> results,
    List<Slot> operands,
    Set<Trait> traits) {

  /**
   * Makes a row from a signature, {@code results = operands}. A word is a {@link ValueType}, with
   * {@code tied:}, {@code k:} or {@code other:} for those roles; or {@code mask}, {@code scc},
   * {@code vcc} or {@code exec}; or {@code at}, for the operands of the format's addresses.
   */
  static Row of(
      String name, Format format, int number, Chips chips, String signature, Trait... traits) {
    int equals = signature.indexOf('=');
    Role plain = format.isMemory() ? Role.DATA : Role.SOURCE;
    return new Row(
        name.toLowerCase(Locale.ROOT),
        format,
        number,
        chips,
        slots(signature.substring(0, equals), format, Role.RESULT),
        slots(signature.substring(equals + 1), format, plain),
        Set.of(traits));
  }

  private static List<Slot> slots(String words, Format format, Role plain) {
    List<Slot> slots = new ArrayList<>();
    for (String word : words.split(" ", -1)) {
      switch (word) {
        case "" -> {}
        case "at" -> slots.addAll(address(format));
        case "mask" -> slots.add(new Slot(Role.MASK, ValueType.U64));
        case "scc" -> slots.add(new Slot(Role.SCC, ValueType.U32));
        case "vcc" -> slots.add(new Slot(Role.VCC, ValueType.U64));
        case "exec" -> slots.add(new Slot(Role.EXEC, ValueType.U64));
        default -> slots.add(typed(word, plain));
      }
    }
    return List.copyOf(slots);
  }

  private static Slot typed(String word, Role plain) {
    int type = word.indexOf(':') + 1;
    Role role =
        switch (word.substring(0, type)) {
          case "tied:" -> Role.TIED;
          case "k:" -> Role.LITERAL;
          case "other:" -> Role.OTHER;
          default -> plain;
        };
    return new Slot(role, ValueType.valueOf(word.substring(type).toUpperCase(Locale.ROOT)));
  }

  private static List<Slot> address(Format format) {
    Slot offset = new Slot(Role.SCALAR_OFFSET, ValueType.U32);
    Slot narrow = new Slot(Role.ADDRESS, ValueType.U32);
    Slot base = new Slot(Role.BASE, ValueType.U64);
    return switch (format) {
      case SMEM -> List.of(base, offset);
      case DS -> List.of(narrow);
      case FLAT, GLOBAL -> List.of(new Slot(Role.ADDRESS, ValueType.U64), base);
      case SCRATCH -> List.of(narrow, new Slot(Role.BASE, ValueType.U32));
      case BUFFER -> List.of(narrow, new Slot(Role.BASE, ValueType.B128), offset);
      default -> throw new IllegalArgumentException(format + " has no addresses");
    };
  }
}
