package dev.tenon.target.gcnisa.op;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.Feature;
import java.util.List;

/**
 * An operation. Opcodes are unique, so {@code ==} compares them.
 *
 * <p>Operands are in the order of assembly text, except for memory:
 *
 * <pre>
 * SMEM                    base, scalar offset
 * DS                      address, data...
 * FLAT, GLOBAL, SCRATCH   address, scalar base, data
 * BUFFER                  address, descriptor, scalar offset, data
 * </pre>
 *
 * With a scalar base, a global address is a 32-bit offset. Every register that an instruction uses
 * has a slot, except that vector instructions read exec, and that DS reads m0 on gfx803.
 */
public sealed interface Opcode
    permits Pseudo,
        Sop1,
        Sop2,
        Sopk,
        Sopc,
        Sopp,
        Smem,
        Vop1,
        Vop2,
        Vopc,
        Vop3,
        Vop3p,
        Ds,
        VmemOpcode {

  Row row();

  /** The name in machine IR, which is LLVM's for GFX9. */
  default String mnemonic() {
    return row().mnemonic();
  }

  /** LLVM's name for it on a chip. */
  default String mnemonic(Chip chip) {
    return chip == Chip.GFX803
        ? mnemonic().replace("_co_", "_").replace("_legacy_", "_")
        : mnemonic();
  }

  default Format format() {
    return row().format();
  }

  /** The number within its format. */
  default int number() {
    return row().number();
  }

  default boolean existsOn(Chip chip) {
    return row().chips().contains(chip);
  }

  /** None for a pseudo instruction, whose shapes vary. */
  default List<Slot> results() {
    return row().results();
  }

  /** None for a pseudo instruction, whose shapes vary. */
  default List<Slot> operands() {
    return row().operands();
  }

  default boolean has(Trait trait) {
    return row().traits().contains(trait);
  }

  /** The index of the first operand with a role, or -1. */
  default int indexOf(Role role) {
    List<Slot> slots = operands();
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).role() == role) {
        return i;
      }
    }
    return -1;
  }

  /** How many operands are a {@link Role#SOURCE}. */
  default int sources() {
    int sources = 0;
    for (Slot slot : operands()) {
      sources += slot.role() == Role.SOURCE ? 1 : 0;
    }
    return sources;
  }

  /** Whether it has a VOP3 form beside its short one. */
  default boolean promotable() {
    return format().isShortValu() && !has(Trait.SHORT_ONLY);
  }

  default boolean takesDpp() {
    return promotable() && fitsInDwords(results()) && fitsInDwords(operands());
  }

  default boolean takesSdwa(Chip chip) {
    return takesDpp() && (indexOf(Role.TIED) < 0 || chip.has(Feature.SDWA_MAC));
  }

  /**
   * Whether its result leaves the other half of the register alone, with ECC if there may be any.
   */
  default boolean keepsHalf(Chip chip) {
    return has(Trait.KEEPS_HALF)
        && (format().isMemory() ? !chip.has(Feature.SRAM_ECC) : chip.has(Feature.HALF_WRITES));
  }

  /** The least immediate offset of a memory instruction. */
  default int minOffset(Chip chip) {
    return switch (format()) {
      case SMEM -> chip.has(Feature.SMEM_SIGNED_OFFSETS) ? -(1 << 20) : 0;
      case GLOBAL, SCRATCH -> -4096;
      default -> 0;
    };
  }

  /** The greatest immediate offset of a memory instruction. */
  default int maxOffset(Chip chip) {
    return switch (format()) {
      case SMEM -> (1 << 20) - 1;
      case DS -> has(Trait.TWO_OFFSETS) ? 255 : 65535;
      case FLAT -> chip.has(Feature.FLAT_OFFSETS) ? 4095 : 0;
      case GLOBAL, SCRATCH, BUFFER -> 4095;
      default -> 0;
    };
  }

  private static boolean fitsInDwords(List<Slot> slots) {
    return slots.stream()
        .allMatch(
            slot -> slot.role() == Role.MASK || slot.role().isFixed() || slot.type().bytes() <= 4);
  }
}
