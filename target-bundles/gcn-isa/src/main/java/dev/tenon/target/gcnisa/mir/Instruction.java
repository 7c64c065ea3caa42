package dev.tenon.target.gcnisa.mir;

import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Slot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One instruction, at any {@link Stage} or decoded from bytes. It can be changed in place, and
 * nothing here checks it: the validator does.
 *
 * <p>Its results and operands follow the {@link Opcode}'s slots one for one. A decoded instruction
 * has only whole registers, and its modifiers say which bytes it uses.
 */
public final class Instruction {
  private static final Modifier[] MODIFIERS = Modifier.values();

  private final Opcode opcode;
  private final List<Operand> results;
  private final List<Operand> operands;
  private final int[] modifiers = new int[MODIFIERS.length];
  private Form form = Form.NATIVE;
  private @Nullable Block target;
  private @Nullable String symbol;
  private @Nullable String source;

  public Instruction(Opcode opcode, List<Operand> results, List<Operand> operands) {
    this.opcode = opcode;
    this.results = new ArrayList<>(results);
    this.operands = new ArrayList<>(operands);
    for (Modifier modifier : MODIFIERS) {
      set(modifier, modifier.initial(opcode));
    }
  }

  /**
   * A hardware instruction from its results and then its operands. The slots that {@link
   * Role#isFixed} are left out, and get their bare registers.
   */
  public static Instruction of(Opcode opcode, Operand... given) {
    Deque<Operand> rest = new ArrayDeque<>(List.of(given));
    List<Operand> results = fill(opcode.results(), rest);
    List<Operand> operands = fill(opcode.operands(), rest);
    if (!rest.isEmpty()
        || results.size() < opcode.results().size()
        || operands.size() < opcode.operands().size()) {
      throw new IllegalArgumentException(opcode.mnemonic() + " does not take " + List.of(given));
    }
    return new Instruction(opcode, results, operands);
  }

  private static List<Operand> fill(List<Slot> slots, Deque<Operand> given) {
    List<Operand> filled = new ArrayList<>();
    for (Slot slot : slots) {
      if (slot.role().isFixed()) {
        filled.add(fixed(slot.role()));
      } else if (!given.isEmpty()) {
        filled.add(given.remove());
      }
    }
    return filled;
  }

  /** The register of a role that {@link Role#isFixed}. */
  public static Operand fixed(Role role) {
    return switch (role) {
      case SCC -> Operand.SCC;
      case VCC -> Operand.VCC;
      case EXEC -> Operand.EXEC;
      default -> throw new IllegalArgumentException(role + " has no register of its own");
    };
  }

  /** A copy with another opcode, and the same operands, form, modifiers, target and source. */
  public Instruction withOpcode(Opcode other) {
    Instruction copy = new Instruction(other, results, operands).form(form).source(source);
    System.arraycopy(modifiers, 0, copy.modifiers, 0, modifiers.length);
    copy.target = target;
    copy.symbol = symbol;
    return copy;
  }

  public Instruction copy() {
    return withOpcode(opcode);
  }

  public Opcode opcode() {
    return opcode;
  }

  /** The opcode's own format, whatever the {@link #form}. */
  public Format format() {
    return opcode.format();
  }

  /** The list itself, which may be changed. */
  public List<Operand> results() {
    return results;
  }

  /** The list itself, which may be changed. */
  public List<Operand> operands() {
    return operands;
  }

  public Operand result(int index) {
    return results.get(index);
  }

  public Operand operand(int index) {
    return operands.get(index);
  }

  /** The first operand with a role, or {@link Operand#OFF}. */
  public Operand operand(Role role) {
    int index = opcode.indexOf(role);
    return index < 0 ? Operand.OFF : operands.get(index);
  }

  public Form form() {
    return form;
  }

  public Instruction form(Form wanted) {
    form = wanted;
    return this;
  }

  /** Whether it is encoded as VOP3, by its opcode or by its form. */
  public boolean isVop3() {
    return form == Form.VOP3 || format() == Format.VOP3;
  }

  public boolean isPhi() {
    return opcode == Pseudo.P_PHI || opcode == Pseudo.P_LINEAR_PHI;
  }

  public int get(Modifier modifier) {
    return modifiers[modifier.ordinal()];
  }

  /** Whether a modifier differs from its initial value. */
  public boolean has(Modifier modifier) {
    return get(modifier) != modifier.initial(opcode);
  }

  /** One bit of a modifier that has one for each source. */
  public boolean bit(Modifier modifier, int index) {
    return (get(modifier) >> index & 1) != 0;
  }

  public Instruction set(Modifier modifier, int value) {
    modifiers[modifier.ordinal()] = value;
    return this;
  }

  /** Sets a flag. */
  public Instruction set(Modifier modifier) {
    return set(modifier, 1);
  }

  public Instruction set(Modifier modifier, Selection selection) {
    return set(modifier, selection.ordinal());
  }

  /** The value of {@code SRC0_SEL}, {@code SRC1_SEL} or {@code DST_SEL}. */
  public Selection selection(Modifier modifier) {
    return Selection.values()[get(modifier)];
  }

  /** Where a branch goes. If it is not taken, the next block follows. */
  public @Nullable Block target() {
    return target;
  }

  public Instruction target(Block block) {
    target = block;
    return this;
  }

  /**
   * The constant table that it refers to. In lowered code only {@code s_getpc_b64} has one. It is
   * followed by {@code s_add_u32} and {@code s_addc_u32}, whose second operands the assembler sets
   * so that the sum is the table's address.
   */
  public @Nullable String symbol() {
    return symbol;
  }

  public Instruction symbol(String name) {
    symbol = name;
    return this;
  }

  /** The Java source line that it comes from, as {@code JavaMethod.sourceLine} gives it. */
  public @Nullable String source() {
    return source;
  }

  public Instruction source(@Nullable String line) {
    source = line;
    return this;
  }

  /** As in the text form, without the source line. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    if (!results.isEmpty()) {
      text.append(joined(results)).append(" = ");
    }
    text.append(opcode.mnemonic());
    if (form != Form.NATIVE) {
      text.append('.').append(form.name().toLowerCase(Locale.ROOT));
    }
    if (!operands.isEmpty()) {
      text.append(' ').append(joined(operands));
    }
    for (Modifier modifier : MODIFIERS) {
      if (has(modifier)) {
        text.append(' ').append(modifier).append('(').append(spelled(modifier)).append(')');
      }
    }
    if (symbol != null) {
      text.append(" &").append(Quoted.of(symbol));
    }
    return (target == null ? text : text.append(" -> ").append(target)).toString();
  }

  private String spelled(Modifier modifier) {
    int value = get(modifier);
    return switch (modifier) {
      case SRC0_SEL, SRC1_SEL, DST_SEL ->
          value >= 0 && value < Selection.values().length ? selection(modifier).name() : "" + value;
      default -> "" + value;
    };
  }

  private static String joined(List<Operand> all) {
    return all.stream().map(Operand::toString).collect(Collectors.joining(", "));
  }
}
