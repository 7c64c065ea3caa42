package dev.tenon.target.x86.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Notes each instruction in Intel's syntax, for a buffer that keeps notes. */
final class Listing {
  private static final List<String> CONDITIONS =
      List.of("o no b ae e ne be a s ns p np l ge le g".split(" "));

  /** The rows whose register, or whose other operand, is an xmm at either vector length. */
  private static final Pattern NARROW_REGISTER = Pattern.compile("CVTT?PD2.*");

  private static final Pattern NARROW_OPERAND =
      Pattern.compile("V?PS(LL|RL|RA).|CVT.*2PD|VCVTP.*|PMOV.X.*|VPBROADCAST.|V.*TI128|VPGATHERDQ");

  private record Sized(Size size, Operand operand) {}

  /** An operand that is shown with no size if it is in memory. */
  private record Vector(boolean ymm, Operand operand) {}

  private final CodeBuffer code;
  private final boolean vex;

  Listing(CodeBuffer code, boolean vex) {
    this.code = code;
    this.vex = vex;
  }

  /** An integer instruction, named by a row of a table or by a text. */
  void add(Object op, Size size, Object... operands) {
    if (!code.keepsNotes()) {
      return;
    }
    code.note(
        () ->
            Stream.of(operands)
                .map(operand -> operand instanceof Operand plain ? new Sized(size, plain) : operand)
                .map(Listing::text)
                .collect(Collectors.joining(", ", name(op) + " ", ""))
                .strip());
  }

  void conditional(String stem, Condition condition, Size size, Object... operands) {
    if (code.keepsNotes()) {
      add(stem + CONDITIONS.get(condition.encoding()), size, operands);
    }
  }

  void compute(Compute op, Size size, Register destination, Operand source) {
    if (code.keepsNotes()) {
      Object read =
          switch (op) {
            case MOVZX_BYTE, MOVSX_BYTE -> new Sized(Size.BYTE, source);
            case MOVZX_WORD, MOVSX_WORD -> new Sized(Size.WORD, source);
            case MOVSX_DWORD -> new Sized(Size.DWORD, source);
            case LEA -> new Vector(false, source);
            default -> source;
          };
      add(op == Compute.MOVSX_DWORD ? "movsxd" : op, size, destination, read);
    }
  }

  /** A scalar instruction. The first source is shown only where it need not be the destination. */
  void scalar(Sse op, Operand destination, @Nullable Register first, Object... rest) {
    if (!code.keepsNotes()) {
      return;
    }
    Stream<Object> head =
        vex && first != null ? Stream.of(destination, first) : Stream.of(destination);
    add(
        vectorName(op),
        Size.QWORD,
        Stream.concat(head, Stream.of(rest))
            .map(each -> each instanceof Operand operand ? shown(op.wide, false, operand) : each)
            .toArray());
  }

  /** A packed instruction, from the fields of its encoding. */
  void packed(Packed op, boolean ymm, int field, int extra, Operand operand, int immediate) {
    if (!code.keepsNotes()) {
      return;
    }
    boolean wide = ymm && !NARROW_REGISTER.matcher(op.name()).matches();
    boolean general = op.name().contains("MOVMSK");
    Object register = shown(op.wide, wide, general ? Register.of(field) : xmm(field));
    Object other = shown(op.wide, ymm && !NARROW_OPERAND.matcher(op.name()).matches(), operand);
    Object first = shown(op.wide, ymm, xmm(extra));
    Object source = vex ? first : null;
    Stream<@Nullable Object> operands =
        switch (op.form()) {
          case UNARY -> Stream.of(register, other);
          case UNARY_IMMEDIATE -> Stream.of(register, other, immediate);
          case BINARY, TERNARY -> Stream.of(register, source, other);
          case BINARY_IMMEDIATE, TERNARY_IMMEDIATE -> Stream.of(register, source, other, immediate);
          case BLEND -> Stream.of(register, first, other, shown(false, ymm, xmm(immediate >> 4)));
          case SHIFT -> Stream.of(source, other, immediate);
          case STORE -> Stream.of(other, register);
          case EXTRACT -> Stream.of(other, register, immediate);
          case MASKED_STORE -> Stream.of(other, first, register);
          case GATHER -> Stream.of(register, other, first);
        };
    add(vectorName(op), Size.QWORD, operands.filter(Objects::nonNull).toArray());
  }

  void signsToMask(int laneBytes, boolean ymm, Register vector) {
    if (code.keepsNotes()) {
      char lane = "bwdq".charAt(Integer.numberOfTrailingZeros(laneBytes));
      add("vpmov" + lane + "2m", Size.QWORD, "k1", new Vector(ymm, vector));
    }
  }

  void masked(Masked op, boolean ymm, Operand destination, Operand source) {
    if (code.keepsNotes()) {
      String masking = destination instanceof Register ? "{k1}{z}" : "{k1}";
      add(op, Size.QWORD, text(new Vector(ymm, destination)) + masking, new Vector(ymm, source));
    }
  }

  private static Register xmm(int encoding) {
    return Register.of(Register.XMM0.number() + encoding);
  }

  private static Object shown(boolean qword, boolean ymm, Operand operand) {
    return operand instanceof Register register && !register.isVector()
        ? new Sized(qword ? Size.QWORD : Size.DWORD, register)
        : new Vector(ymm, operand);
  }

  private String vectorName(Enum<?> op) {
    return vex && op.name().charAt(0) != 'V' ? "v" + name(op) : name(op);
  }

  /** What follows an underscore only tells rows apart. */
  private static String name(Object op) {
    String name = op.toString().toLowerCase(Locale.ROOT);
    return name.contains("_") ? name.substring(0, name.indexOf('_')) : name;
  }

  private static String text(Object operand) {
    return switch (operand) {
      case Label label -> Integer.toHexString(label.offset());
      case Sized(Size size, Register register) -> general(size, name(register));
      case Sized(Size size, Address address) -> name(size) + " " + address(address);
      case Vector(boolean ymm, Operand plain) ->
          (plain instanceof Address address ? address(address) : name(plain))
              .replace("xmm", ymm ? "ymm" : "xmm");
      default -> operand.toString();
    };
  }

  private static String general(Size size, String name) {
    boolean numbered = Character.isDigit(name.charAt(1));
    String stem = name.substring(1);
    return switch (size) {
      case QWORD -> name;
      case DWORD -> numbered ? name + "d" : "e" + stem;
      case WORD -> numbered ? name + "w" : stem;
      case BYTE -> numbered ? name + "b" : stem.replace("x", "") + "l";
    };
  }

  private static String address(Address address) {
    if (address.label() != null) {
      return "[" + text(address.label()) + "]";
    }
    String sum =
        (address.base() == null ? "" : name(address.base()))
            + (address.index() == null
                ? ""
                : "+" + name(address.index()) + "*" + (1 << address.shift()));
    if (address.displacement() != 0 || sum.isEmpty()) {
      sum += "%+d".formatted(address.displacement());
    }
    return "[" + (sum.startsWith("+") ? sum.substring(1) : sum) + "]";
  }
}
