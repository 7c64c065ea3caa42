package dev.tenon.target.aarch64.select;

import static dev.tenon.target.aarch64.asm.Register.ZR;
import static dev.tenon.target.aarch64.asm.Size.DOUBLE;
import static dev.tenon.target.aarch64.link.A64Linkage.SCRATCH;

import dev.tenon.ir.Access;
import dev.tenon.ir.Compression;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.aarch64.asm.Address;
import dev.tenon.target.aarch64.asm.Alu;
import dev.tenon.target.aarch64.asm.Assembler;
import dev.tenon.target.aarch64.asm.Choice;
import dev.tenon.target.aarch64.asm.ConditionCode;
import dev.tenon.target.aarch64.asm.Register;
import dev.tenon.target.aarch64.asm.Shift;
import dev.tenon.target.aarch64.asm.Size;

/** Loads and stores that order nothing, narrow references and frame areas. */
final class MemoryRules {
  private MemoryRules() {}

  static boolean isSigned(Storage storage) {
    return storage == Storage.BYTE || storage == Storage.SHORT;
  }

  /** Whether a narrow reference is the address itself. */
  static boolean isIdentity(Compression compression) {
    return compression.base() == 0 && compression.shift() == 0;
  }

  static void load(Draft draft, Pairs pairs, Instruction load) {
    if (OrderRules.isOrdered(load)) {
      OrderRules.load(draft, load);
      return;
    }
    Instruction first = pairs.before(load);
    Instruction second = pairs.after(load);
    if (first != null) {
      draft.selection().use(first); // That one loads both.
    } else if (second != null && draft.selection().isNeeded(second)) {
      loadPair(draft, load, second);
    } else {
      Storage storage = load.attribute(Access.class).storage();
      loadOne(draft, load, load.op() == Op.LOAD && isSigned(storage));
    }
  }

  /** Selects the extension of an int to a long as part of the int's load, if it can. */
  static boolean loadExtended(Draft draft, Pairs pairs, Value value) {
    Instruction load = draft.selection().foldableLoad(value);
    if (load == null || pairs.before(load) != null || pairs.after(load) != null) {
      return false;
    }
    Storage storage = load.attribute(Access.class).storage();
    loadOne(draft, load, isSigned(storage) || storage == Storage.INT);
    return true;
  }

  /** Selects a load of a byte or a short without its sign, if that is what the conjunction is. */
  static boolean loadMasked(Draft draft, Instruction and) {
    Instruction load = draft.selection().foldableLoad(and.operand(0));
    Size size = load == null ? DOUBLE : Addressing.sizeOf(load);
    if (load == null
        || size.compareTo(Size.WORD) >= 0
        || !and.operand(1).is((1L << size.bits()) - 1)) {
      return false;
    }
    loadOne(draft, load, false);
    return true;
  }

  private static void loadOne(Draft draft, Instruction load, boolean signed) {
    Addressing address = new Addressing(draft, load);
    Size extended = Draft.sizeOf(draft.root());
    Slot result = draft.def();
    draft.writes(
        out -> {
          if (signed) {
            out.asm().loadSigned(address.size(), extended, result.register(), address.resolve(out));
          } else {
            out.asm().load(address.size(), result.register(), address.resolve(out));
          }
        });
  }

  private static void loadPair(Draft draft, Instruction first, Instruction second) {
    Addressing address = new Addressing(draft, first);
    int distance = Math.min(0, Pairs.offset(second) - Pairs.offset(first));
    Slot low = draft.def(draft.selection().result(distance == 0 ? first : second));
    Slot high = draft.def(draft.selection().result(distance == 0 ? second : first));
    draft.writes(
        out -> {
          Address both = address.resolvePair(out, distance);
          out.asm().loadPair(address.size(), low.register(), high.register(), both);
        });
  }

  static void store(Draft draft, Pairs pairs, Instruction store) {
    if (OrderRules.isOrdered(store)) {
      OrderRules.store(draft, store);
      return;
    }
    Instruction first = pairs.before(store);
    if (first != null) {
      storePair(draft, first, store);
    } else if (pairs.after(store) == null) {
      Addressing address = new Addressing(draft, store);
      Source value = draft.readOrZero(store.operand(2));
      draft.writes(out -> out.asm().store(address.size(), value.register(), address.resolve(out)));
    }
  }

  private static void storePair(Draft draft, Instruction first, Instruction second) {
    Addressing address = new Addressing(draft, first);
    int distance = Math.min(0, Pairs.offset(second) - Pairs.offset(first));
    Value below = (distance == 0 ? first : second).operand(2);
    Value above = (distance == 0 ? second : first).operand(2);
    boolean general = Pairs.isGeneral(first) || (Draft.isZero(below) && Draft.isZero(above));
    Source low = general ? draft.readOrZero(below) : draft.read(below);
    Source high = general ? draft.readOrZero(above) : draft.read(above);
    draft.writes(
        out -> {
          Address both = address.resolvePair(out, distance);
          out.asm().storePair(address.size(), low.register(), high.register(), both);
        });
  }

  static void frameAddress(Draft draft, FrameArea area) {
    int handle = draft.selection().area(area);
    Slot result = draft.def();
    draft.writes(out -> out.asm().addAny(result.register(), Register.SP, out.areaOffset(handle)));
  }

  static void compress(Draft draft, Instruction compress) {
    Compression compression = compress.attribute(Compression.class);
    if (isIdentity(compression)) {
      draft.retype(compress.operand(0));
      return;
    }
    Slot input = draft.use(compress.operand(0));
    Slot result = draft.def();
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Register distance = input.register();
          if (compression.base() != 0) {
            distance = result.register();
            asm.moveImmediate(DOUBLE, SCRATCH, compression.base());
            asm.alu(Alu.SUBS, DOUBLE, distance, input.register(), SCRATCH);
            if (!compress.type().isNonNull()) {
              asm.choose(Choice.CSEL, DOUBLE, distance, distance, ZR, ConditionCode.HS);
            }
          }
          if (compression.shift() != 0) {
            asm.shift(Shift.LSR, DOUBLE, result.register(), distance, compression.shift());
          }
        });
  }

  static void decompress(Draft draft, Instruction decompress) {
    Compression compression = decompress.attribute(Compression.class);
    if (isIdentity(compression)) {
      draft.retype(decompress.operand(0));
      return;
    }
    Slot input = draft.use(decompress.operand(0));
    Slot result = draft.def();
    draft.writes(
        out -> {
          Assembler asm = out.asm();
          Register to = result.register();
          if (compression.base() == 0) {
            asm.shift(Shift.LSL, DOUBLE, to, input.register(), compression.shift());
            return;
          }
          boolean nullable = !decompress.type().isNonNull();
          if (nullable) {
            asm.compare(Size.WORD, input.register(), 0);
          }
          asm.moveImmediate(DOUBLE, SCRATCH, compression.base());
          asm.alu(Alu.ADD, DOUBLE, to, SCRATCH, input.register(), Shift.LSL, compression.shift());
          if (nullable) {
            asm.choose(Choice.CSEL, DOUBLE, to, to, ZR, ConditionCode.NE);
          }
        });
  }
}
