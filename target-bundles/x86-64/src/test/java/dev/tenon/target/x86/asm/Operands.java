package dev.tenon.target.x86.asm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The operands that encodings are tried with, and the text that a decoder must give for them. */
final class Operands {
  static final List<Register> GENERAL = List.of(Register.values()).subList(0, 16);
  static final List<Register> VECTOR = List.of(Register.values()).subList(16, 32);

  /** The bases and indexes whose numbers have a second meaning, with ordinary ones beside them. */
  static final List<Address> AWKWARD = awkward();

  private static final List<String> LOW = List.of("ax", "cx", "dx", "bx", "sp", "bp", "si", "di");

  private Operands() {}

  private static List<Address> awkward() {
    List<Address> addresses = new ArrayList<>();
    for (String name : List.of("RAX", "RSP", "RBP", "R8", "R12", "R13")) {
      Register base = Register.valueOf(name);
      addresses.add(Address.of(base, 0));
      addresses.add(Address.of(base, -128));
      addresses.add(Address.of(base, Register.R12, 2, 0));
      addresses.add(Address.of(base, Register.RBP, 0, 128));
    }
    addresses.add(Address.of(null, Register.R13, 3, 16));
    return addresses;
  }

  /** Every base with every index, scale and width of displacement. */
  static List<Address> allAddresses() {
    List<@Nullable Register> optional = new ArrayList<>(GENERAL);
    optional.add(null);
    List<Address> addresses = new ArrayList<>();
    for (Register base : optional) {
      for (Register index : optional) {
        int shifts = index == Register.RSP ? 0 : index == null ? 1 : 4;
        for (int shift = 0; shift < shifts && (base != null || index != null); shift++) {
          for (int displacement : new int[] {0, 1, 127, 128, -128, -129, Integer.MIN_VALUE}) {
            addresses.add(Address.of(base, index, shift, displacement));
          }
        }
      }
    }
    return addresses;
  }

  /** The given registers, then the awkward addresses. */
  static List<Operand> orMemory(List<Register> registers) {
    List<Operand> operands = new ArrayList<>(registers);
    operands.addAll(AWKWARD);
    return operands;
  }

  /** The values at the edges of each immediate's range that an operation of this size can take. */
  static int[] immediates(Size size) {
    int bits = Math.min(size.bits(), 32);
    return Arrays.stream(
            new int[] {0, -1, 127, -128, 128, -129, 32767, -32768, 1 << 31, ~(1 << 31)})
        .filter(value -> value << (32 - bits) >> (32 - bits) == value)
        .toArray();
  }

  static String text(Operand operand, Size size) {
    return text(operand, size, lower(size));
  }

  /** The text of a general register of this size, of a vector register, or of memory this wide. */
  static String text(Operand operand, Size size, String memoryWidth) {
    return operand instanceof Register register
        ? name(register, size)
        : (memoryWidth + " " + brackets((Address) operand)).strip();
  }

  static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static String name(Register register, Size size) {
    if (register.isVector()) {
      return lower(register);
    }
    if (register.number() >= LOW.size()) {
      return lower(register)
          + switch (size) {
            case BYTE -> "b";
            case WORD -> "w";
            case DWORD -> "d";
            case QWORD -> "";
          };
    }
    String word = LOW.get(register.number());
    return switch (size) {
      case BYTE -> word.replace("x", "") + "l";
      case WORD -> word;
      case DWORD -> "e" + word;
      case QWORD -> "r" + word;
    };
  }

  private static String brackets(Address address) {
    List<String> terms = new ArrayList<>();
    if (address.base() != null) {
      terms.add(lower(address.base()));
    }
    if (address.index() != null) {
      terms.add(lower(address.index()) + "*" + (1 << address.shift()));
    }
    if (address.displacement() != 0) {
      terms.add(Integer.toString(address.displacement()));
    }
    return "[" + String.join("+", terms).replace("+-", "-") + "]";
  }
}
