package dev.tenon.target.gcn.allocate;

import dev.tenon.target.gcnisa.Chip;
import dev.tenon.target.gcnisa.mir.Form;
import dev.tenon.target.gcnisa.mir.Instruction;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.mir.Selection;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Role;
import dev.tenon.target.gcnisa.op.Trait;
import java.util.Set;

/**
 * What an instruction asks of the place of a value that it mentions.
 *
 * @param starts a bit for each address, modulo {@link #PERIOD}, at which the value may start
 * @param below how many bytes before a result's own are overwritten too
 * @param above how many after them
 */
record Footprint(int starts, int below, int above) {
  /** The strictest alignment, in bytes. */
  static final int PERIOD = 16;

  private static final int EVERY_DWORD = 0x1111;
  private static final int DWORD = Integer.BYTES;
  private static final int HALF = Short.BYTES;
  private static final Set<Opcode> ON_WHOLE_REGISTERS =
      Set.of(Pseudo.P_AS_UNIFORM, Pseudo.P_LOAD_PRIVATE, Pseudo.P_STORE_PRIVATE);

  static Footprint ofResult(Instruction at, Operand result, Chip chip) {
    int bytes = result.bytes();
    if (bytes >= DWORD || movesBytes(at)) {
      return new Footprint(anywhere(result.regClass(), chip), 0, 0);
    }
    boolean isSdwa = at.form() == Form.SDWA;
    if (isSdwa
        && at.get(Modifier.DST_UNUSED) == Selection.PRESERVE
        && at.opcode().indexOf(Role.TIED) < 0) {
      return new Footprint(anywhere(result.regClass(), chip), 0, 0);
    }
    int offset = at.opcode().has(Trait.HIGH_HALF) ? HALF : 0;
    return !isSdwa && at.opcode().keepsHalf(chip)
        ? new Footprint(EVERY_DWORD << offset, 0, HALF - bytes)
        : new Footprint(EVERY_DWORD << offset, offset, DWORD - offset - bytes);
  }

  /** The {@link #starts} from which an instruction can read an operand. */
  static int ofOperand(Instruction at, int index, Chip chip) {
    RegClass regClass = at.operand(index).regClass();
    if (regClass.bytes() >= DWORD || movesBytes(at)) {
      return anywhere(regClass, chip);
    }
    Role role = at.format() == Format.PSEUDO ? Role.DATA : at.opcode().operands().get(index).role();
    if (role == Role.SOURCE && at.form() == Form.SDWA) {
      return anywhere(regClass, chip);
    }
    return EVERY_DWORD << (role == Role.DATA && at.opcode().has(Trait.HIGH_HALF) ? HALF : 0);
  }

  /** Whether it becomes copies, which reach any byte and touch no other. */
  private static boolean movesBytes(Instruction at) {
    return at.format() == Format.PSEUDO && !ON_WHOLE_REGISTERS.contains(at.opcode());
  }

  private static int anywhere(RegClass regClass, Chip chip) {
    int stride = regClass.bytes() <= HALF ? regClass.bytes() : regClass.alignment(chip) * DWORD;
    int starts = 0;
    for (int start = 0; start < PERIOD; start += stride) {
      starts |= 1 << start;
    }
    return starts;
  }

  /** Whether an address is among some starts. */
  static boolean allows(int starts, int address) {
    return (starts >> Math.floorMod(address, PERIOD) & 1) != 0;
  }

  /** The starts that lie a distance before these. */
  static int before(int starts, int distance) {
    return (starts | starts << PERIOD) >>> Math.floorMod(distance, PERIOD) & (1 << PERIOD) - 1;
  }
}
