package dev.tenon.target.gcn.select;

import dev.tenon.ir.Access;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.model.Storage;
import dev.tenon.target.gcn.kernel.GcnOp;
import dev.tenon.target.gcn.select.Addresses.Address;
import dev.tenon.target.gcn.select.Addresses.Place;
import dev.tenon.target.gcn.structure.Spaces.Space;
import dev.tenon.target.gcn.structure.Structure;
import dev.tenon.target.gcnisa.Feature;
import dev.tenon.target.gcnisa.mir.Modifier;
import dev.tenon.target.gcnisa.mir.Operand;
import dev.tenon.target.gcnisa.mir.RegClass;
import dev.tenon.target.gcnisa.op.Ds;
import dev.tenon.target.gcnisa.op.Format;
import dev.tenon.target.gcnisa.op.Opcode;
import dev.tenon.target.gcnisa.op.Pseudo;
import dev.tenon.target.gcnisa.op.Smem;
import dev.tenon.target.gcnisa.op.Trait;
import dev.tenon.target.gcnisa.op.Vmem;
import java.util.List;

/** Loads, stores and atomics, in global, shared and private memory. */
final class MemoryRules {
  private record Transfer(Vmem global, Ds shared) {}

  /** The four opcodes of an atomic on one width. */
  private record Atomic(Vmem global, Ds shared, Ds sharedWithResult) {}

  private final Emitter code;
  private final Values values;
  private final Addresses addresses;
  private final Structure structure;

  MemoryRules(Emitter code, Values values, Addresses addresses, Structure structure) {
    this.code = code;
    this.values = values;
    this.addresses = addresses;
    this.structure = structure;
  }

  /** Whether it may become a scalar load, which happens even if no lane is running. */
  static boolean mayBeScalar(Instruction at, Structure structure) {
    return structure.spaces().readsUnwritten(at)
        && !structure.divergence().isDivergent(at)
        && at.attribute(Access.class).storage().bytes() >= Integer.BYTES;
  }

  Operand load(Instruction at) {
    Storage storage = at.attribute(Access.class).storage();
    Place place = Addresses.placeOf(at);
    if (mayBeScalar(at, structure) && addresses.isScalar(place)) {
      Address address = addresses.scalar(place);
      Smem opcode = storage.bytes() == Long.BYTES ? Smem.S_LOAD_DWORDX2 : Smem.S_LOAD_DWORD;
      return code.instruction(opcode, address.base(), address.lane())
          .set(Modifier.OFFSET, address.offset())
          .result(0);
    }
    Transfer opcodes =
        switch (storage) {
          case BOOLEAN -> new Transfer(Vmem.LOAD_UBYTE, Ds.DS_READ_U8);
          case BYTE -> new Transfer(Vmem.LOAD_SBYTE, Ds.DS_READ_I8);
          case CHAR -> new Transfer(Vmem.LOAD_USHORT, Ds.DS_READ_U16);
          case SHORT -> new Transfer(Vmem.LOAD_SSHORT, Ds.DS_READ_I16);
          case INT, FLOAT -> new Transfer(Vmem.LOAD_DWORD, Ds.DS_READ_B32);
          default -> new Transfer(Vmem.LOAD_DWORDX2, Ds.DS_READ_B64);
        };
    Operand result = code.temp(RegClass.vector(Math.ceilDiv(storage.bytes(), Integer.BYTES)));
    Operand signed = Operand.constant(storage == Storage.BYTE || storage == Storage.SHORT ? 1 : 0);
    switch (structure.spaces().accessedBy(at)) {
      case GLOBAL -> global(opcodes.global(), List.of(result), addresses.global(place));
      case SHARED -> local(opcodes.shared(), List.of(result), addresses.shared(place));
      case PRIVATE ->
          local(
              Pseudo.P_LOAD_PRIVATE,
              List.of(result),
              addresses.ofPrivate(place),
              Operand.constant(storage.bytes()),
              signed);
    }
    return result;
  }

  void store(Instruction at) {
    int bytes = at.attribute(Access.class).storage().bytes();
    Transfer opcodes =
        switch (bytes) {
          case Byte.BYTES -> new Transfer(Vmem.STORE_BYTE, Ds.DS_WRITE_B8);
          case Short.BYTES -> new Transfer(Vmem.STORE_SHORT, Ds.DS_WRITE_B16);
          case Integer.BYTES -> new Transfer(Vmem.STORE_DWORD, Ds.DS_WRITE_B32);
          default -> new Transfer(Vmem.STORE_DWORDX2, Ds.DS_WRITE_B64);
        };
    Place place = Addresses.placeOf(at);
    Operand data = code.vector(values.of(at.operand(2)));
    switch (structure.spaces().accessedBy(at)) {
      case GLOBAL -> global(opcodes.global(), List.of(), addresses.global(place), data);
      case SHARED -> local(opcodes.shared(), List.of(), addresses.shared(place), data);
      case PRIVATE ->
          local(
              Pseudo.P_STORE_PRIVATE,
              List.of(),
              addresses.ofPrivate(place),
              Operand.constant(bytes),
              data);
    }
  }

  /** Gives the old value, which is absent if nothing uses it. */
  Operand atomic(Instruction at, GcnOp op) {
    Space space = structure.spaces().accessedBy(at);
    if (space == Space.PRIVATE) {
      throw structure
          .function()
          .compilation()
          .refusal(at, "it makes an atomic access of an array that no other work-item can see");
    }
    boolean isLong = at.kind() == Kind.I64;
    Atomic opcodes = isLong ? ofLongs(op) : ofInts(op);
    Operand first = values.of(at.operand(2));
    Operand last = values.of(at.operand(at.operandCount() - 1));
    boolean compares = op == GcnOp.ATOMIC_COMPARE_AND_EXCHANGE;
    boolean isUsed = values.uses(at) > 0;
    Operand old = code.temp(RegClass.vector(last.dwords()));
    Place place = Addresses.elementOf(at);
    if (space == Space.SHARED) {
      Ds opcode = isUsed ? opcodes.sharedWithResult() : opcodes.shared();
      Operand[] data =
          compares
              ? new Operand[] {code.vector(first), code.vector(last)}
              : new Operand[] {code.vector(last)};
      local(
          opcode,
          opcode.results().isEmpty() ? List.of() : List.of(old),
          addresses.shared(place),
          data);
    } else {
      Operand data =
          !compares
              ? code.vector(last)
              : isLong
                  ? code.join(
                      true, code.low(last), code.high(last), code.low(first), code.high(first))
                  : code.join(true, last, first);
      global(opcodes.global(), List.of(isUsed ? old : Operand.OFF), addresses.global(place), data);
    }
    return isUsed ? old : Operand.OFF;
  }

  private static Atomic ofInts(GcnOp op) {
    return switch (op) {
      case ATOMIC_ADD -> new Atomic(Vmem.ATOMIC_ADD, Ds.DS_ADD_U32, Ds.DS_ADD_RTN_U32);
      case ATOMIC_MIN -> new Atomic(Vmem.ATOMIC_SMIN, Ds.DS_MIN_I32, Ds.DS_MIN_RTN_I32);
      case ATOMIC_MAX -> new Atomic(Vmem.ATOMIC_SMAX, Ds.DS_MAX_I32, Ds.DS_MAX_RTN_I32);
      case ATOMIC_AND -> new Atomic(Vmem.ATOMIC_AND, Ds.DS_AND_B32, Ds.DS_AND_RTN_B32);
      case ATOMIC_OR -> new Atomic(Vmem.ATOMIC_OR, Ds.DS_OR_B32, Ds.DS_OR_RTN_B32);
      case ATOMIC_XOR -> new Atomic(Vmem.ATOMIC_XOR, Ds.DS_XOR_B32, Ds.DS_XOR_RTN_B32);
      case ATOMIC_EXCHANGE -> new Atomic(Vmem.ATOMIC_SWAP, Ds.DS_WRITE_B32, Ds.DS_WRXCHG_RTN_B32);
      default -> new Atomic(Vmem.ATOMIC_CMPSWAP, Ds.DS_CMPST_B32, Ds.DS_CMPST_RTN_B32);
    };
  }

  private static Atomic ofLongs(GcnOp op) {
    return switch (op) {
      case ATOMIC_ADD -> new Atomic(Vmem.ATOMIC_ADD_X2, Ds.DS_ADD_U64, Ds.DS_ADD_RTN_U64);
      case ATOMIC_MIN -> new Atomic(Vmem.ATOMIC_SMIN_X2, Ds.DS_MIN_I64, Ds.DS_MIN_RTN_I64);
      case ATOMIC_MAX -> new Atomic(Vmem.ATOMIC_SMAX_X2, Ds.DS_MAX_I64, Ds.DS_MAX_RTN_I64);
      case ATOMIC_AND -> new Atomic(Vmem.ATOMIC_AND_X2, Ds.DS_AND_B64, Ds.DS_AND_RTN_B64);
      case ATOMIC_OR -> new Atomic(Vmem.ATOMIC_OR_X2, Ds.DS_OR_B64, Ds.DS_OR_RTN_B64);
      case ATOMIC_XOR -> new Atomic(Vmem.ATOMIC_XOR_X2, Ds.DS_XOR_B64, Ds.DS_XOR_RTN_B64);
      case ATOMIC_EXCHANGE ->
          new Atomic(Vmem.ATOMIC_SWAP_X2, Ds.DS_WRITE_B64, Ds.DS_WRXCHG_RTN_B64);
      default -> new Atomic(Vmem.ATOMIC_CMPSWAP_X2, Ds.DS_CMPST_B64, Ds.DS_CMPST_RTN_B64);
    };
  }

  private void global(Vmem access, List<Operand> results, Address address, Operand... data) {
    Opcode opcode = access.in(code.has(Feature.FLAT_OFFSETS) ? Format.GLOBAL : Format.FLAT);
    boolean returnsOld = opcode.has(Trait.ATOMIC) && !results.getFirst().isAbsent();
    code.add(opcode, results, address.lane(), address.base())
        .set(Modifier.OFFSET, address.offset())
        .set(Modifier.GLC, returnsOld ? 1 : 0)
        .operands()
        .addAll(List.of(data));
  }

  private void local(Opcode opcode, List<Operand> results, Address address, Operand... rest) {
    code.add(opcode, results, address.lane())
        .set(Modifier.OFFSET, address.offset())
        .operands()
        .addAll(List.of(rest));
  }
}
