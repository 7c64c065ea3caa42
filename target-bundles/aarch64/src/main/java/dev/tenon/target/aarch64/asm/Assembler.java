package dev.tenon.target.aarch64.asm;

import dev.tenon.codegen.emit.CodeBuffer;
import dev.tenon.codegen.emit.Label;

/**
 * Writes A64 instructions: accesses and jumps here, and arithmetic in {@link IntegerAssembler},
 * {@link #floats} and {@link #neon}. An access takes a register of either class.
 */
public final class Assembler extends IntegerAssembler {
  private static final int STORE = 0;
  private static final int LOAD = 1;
  private static final int LOAD_SIGNED_DOUBLE = 2;
  private static final int LOAD_SIGNED_WORD = 3;
  private static final int VECTOR = 1 << 26;

  private final FloatAssembler floats;
  private final NeonAssembler neon;

  /** Writes at the end of the buffer. */
  public Assembler(CodeBuffer code) {
    super(code);
    floats = new FloatAssembler(code, listing);
    neon = new NeonAssembler(code, listing);
  }

  /** The instructions for one float or double. */
  public FloatAssembler floats() {
    return floats;
  }

  /** The instructions for vectors. */
  public NeonAssembler neon() {
    return neon;
  }

  /** Loads, and clears the rest of the register. It takes any offset, as {@link #reach} says. */
  public void load(Size size, Register to, Address address) {
    Address near = reach(size, address);
    listing.access("ldr", size, size, to, near);
    transfer(LOAD, size, to, near);
  }

  /** Loads into a general register, with the sign extended to a word or a double word. */
  public void loadSigned(Size size, Size extended, Register to, Address address) {
    Fields.require(!to.isVector() && size.compareTo(extended) < 0, "size", size);
    int operation = extended.wide() == 0 ? LOAD_SIGNED_WORD : LOAD_SIGNED_DOUBLE;
    Address near = reach(size, address);
    listing.access("ldrs", size, extended, to, near);
    transfer(operation, size, to, near);
  }

  /** Stores the low part of a register. It takes any offset, as {@link #reach} says. */
  public void store(Size size, Register from, Address address) {
    Address near = reach(size, address);
    Fields.require(from != TEMPORARY || near.equals(address), "address", address);
    listing.access("str", size, size, from, near);
    transfer(STORE, size, from, near);
  }

  /**
   * The address in a form that one access can hold. For an offset that is too large, this first
   * computes a part of it in {@link #TEMPORARY}.
   */
  public Address reach(Size size, Address address) {
    if (!(address instanceof Address.Offset far)
        || far.update() != Address.Update.NEVER
        || Address.reaches(size, far.offset())) {
      return address;
    }
    int low = far.offset() & ((1 << Immediates.SUMMAND_BITS) - 1);
    int kept = Address.reaches(size, low) ? low : 0;
    addAny(TEMPORARY, far.base(), (long) far.offset() - kept);
    return Address.of(TEMPORARY, kept);
  }

  /** Loads two different registers of one class from neighbouring places, the first from below. */
  public void loadPair(Size size, Register first, Register second, Address address) {
    Fields.require(first != second, "register", second);
    pair(LOAD, size, first, second, address);
  }

  /** Stores two registers of one class side by side, the first below. */
  public void storePair(Size size, Register first, Register second, Address address) {
    pair(STORE, size, first, second, address);
  }

  /**
   * Loads a word or more from a label. That is one instruction within 1 MB; further away, a load
   * into a vector register destroys {@link #TEMPORARY}.
   */
  public void loadLiteral(Size size, Register to, Label literal) {
    add(new Relative(to, size, literal));
  }

  /** Takes the address of a label. That is one instruction within 1 MB. */
  public void address(Register to, Label label) {
    add(new Relative(to, null, label));
  }

  /** An {@code adrp} and an {@code add}, whose immediates the host fills in. They reach 4 GB. */
  public void patchableAddress(Register to) {
    code.note(() -> "adrp x%1$d, 0; add x%1$d, x%1$d, #0".formatted(to.general()));
    code.int32(0x90000000 | to.general());
    code.int32(0x91000000 | to.general() << 5 | to.general());
  }

  /** A load that acquires or a store that releases, at the address in a register. */
  public void ordered(Ordered op, Size size, Register data, Register address) {
    listing.add(sized(op, size), size, data, Address.of(address, 0));
    code.int32(op.bits | scalarSize(size) | address.generalOrSp() << 5 | data.general());
  }

  /** {@link Atomic} tells what each does with its registers. */
  public void atomic(Atomic op, Size size, Register first, Register second, Register address) {
    boolean exclusive = op == Atomic.STXR || op == Atomic.STLXR;
    Fields.require(!exclusive || (first != second && first != address), "register", first);
    Listing.Sized status = new Listing.Sized(exclusive ? Size.WORD : size, first);
    listing.add(sized(op, size), size, status, second, Address.of(address, 0));
    int registers = first.general() << 16 | address.generalOrSp() << 5 | second.general();
    code.int32(op.bits | scalarSize(size) | registers);
  }

  /** An instruction without operands. */
  public void plain(Plain op) {
    if (op.text != null) {
      listing.add(op.text, Size.WORD);
    }
    code.int32(op.bits);
  }

  /** {@code b}. */
  public void jump(Label target) {
    add(new Branch(Branch.ALWAYS, 0, target), "b", "b", Size.WORD);
  }

  /** {@code br}. */
  public void jump(Register target) {
    listing.add("br", Size.DOUBLE, target);
    code.int32(0xD61F0000 | target.general() << 5);
  }

  /** {@code blr}. */
  public void call(Register target) {
    listing.add("blr", Size.DOUBLE, target);
    code.int32(0xD63F0000 | target.general() << 5);
  }

  /** One instruction within 1 MB, and two beyond. */
  public void jumpIf(ConditionCode holds, Label target) {
    Branch branch = new Branch(Branch.ON_FLAGS, holds.encoding(), target);
    add(branch, holds, holds.negated(), Size.WORD);
  }

  /** Jumps if the register is zero, or with {@code zero} false if it is not. Keeps the flags. */
  public void jumpIfZero(boolean zero, Size size, Register tested, Label target) {
    int operands = size.wide() << 31 | (zero ? 0 : Branch.IF_SET) | tested.general();
    Branch branch = new Branch(Branch.ON_ZERO, operands, target);
    add(branch, zero ? "cbz" : "cbnz", zero ? "cbnz" : "cbz", size, tested);
  }

  /** Jumps if one bit is set, or with {@code set} false if it is clear. Keeps the flags. */
  public void jumpIfBit(boolean set, Register tested, int bit, Label target) {
    int position = (Fields.below(bit, Long.SIZE) >> 5) << 31 | (bit & 31) << 19;
    int operands = position | (set ? Branch.IF_SET : 0) | tested.general();
    Branch branch = new Branch(Branch.ON_BIT, operands, target);
    Size size = bit < Integer.SIZE ? Size.WORD : Size.DOUBLE;
    add(branch, set ? "tbnz" : "tbz", set ? "tbz" : "tbnz", size, tested, bit);
  }

  /** Pads with nops up to a multiple of a power of two, counted from the start of the code. */
  public void align(int bytes) {
    listing.add(Plain.NOP, Size.WORD);
    code.add(new Padding(bytes));
  }

  private void add(Branch branch, Object name, Object opposite, Size size, Object... tested) {
    if (listing.isKept()) {
      code.note(() -> branch.text(name, opposite, size, tested));
    }
    code.add(branch);
  }

  private void add(Relative relative) {
    code.note(relative::text);
    code.add(relative);
  }

  private static Object sized(Enum<?> op, Size size) {
    return size.compareTo(Size.WORD) < 0 ? op + Listing.suffix(size) : op;
  }

  private void transfer(int operation, Size size, Register data, Address address) {
    int format =
        size == Size.QUAD && data.isVector()
            ? VECTOR | (operation | 2) << 22
            : scalarSize(size) | (data.isVector() ? VECTOR : 0) | operation << 22;
    int mode =
        switch (address) {
          case Address.Offset offset -> offsetMode(size, data, offset);
          case Address.Indexed indexed -> indexMode(indexed);
        };
    code.int32(0x38000000 | format | mode | address.base().generalOrSp() << 5 | data.data());
  }

  private static int offsetMode(Size size, Register data, Address.Offset address) {
    int offset = address.offset();
    if (address.update() != Address.Update.NEVER) {
      Fields.require(data != address.base(), "address", address);
      return Fields.signed(offset, 9) << 12 | updateMode(address) << 10;
    }
    return offset >= 0 && offset % size.bytes() == 0
        ? 1 << 24 | Fields.below(offset / size.bytes(), 1 << 12) << 10
        : Fields.signed(offset, 9) << 12;
  }

  private static int indexMode(Address.Indexed address) {
    Extend extend = address.extend();
    Fields.require((extend.encoding() & 2) != 0, "extension", extend);
    int scale = address.scaled() ? 1 << 12 : 0;
    return 0x00200800 | address.index().general() << 16 | extend.encoding() << 13 | scale;
  }

  private void pair(int operation, Size size, Register first, Register second, Address address) {
    Fields.require(first.isVector() == second.isVector(), "register", second);
    Fields.require(address instanceof Address.Offset, "address", address);
    Address.Offset at = (Address.Offset) address;
    boolean overlaps = first == at.base() || second == at.base();
    Fields.require(at.update() == Address.Update.NEVER || !overlaps, "address", at);
    Fields.require(Address.reachesPair(size, at.offset()), "address", at);
    listing.add(operation == LOAD ? "ldp" : "stp", size, first, second, address);
    int format =
        first.isVector()
            ? Fields.below(size.shift() - Size.WORD.shift(), 3) << 30 | VECTOR
            : size.wide() << 31;
    int mode = updateMode(at) << 23 | Fields.signed(at.offset() / size.bytes(), 7) << 15;
    int registers = second.data() << 10 | at.base().generalOrSp() << 5 | first.data();
    code.int32(0x28000000 | format | operation << 22 | mode | registers);
  }

  private static int updateMode(Address.Offset address) {
    return switch (address.update()) {
      case AFTER -> 1;
      case NEVER -> 2;
      case BEFORE -> 3;
    };
  }

  private static int scalarSize(Size size) {
    Fields.require(size != Size.QUAD, "size", size);
    return size.shift() << 30;
  }
}
