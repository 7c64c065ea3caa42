package dev.tenon.target.x86.select;

import static dev.tenon.target.x86.asm.Register.XMM_BYTES;
import static dev.tenon.target.x86.asm.Register.YMM_BYTES;

import dev.tenon.codegen.mir.MachineType;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.target.x86.asm.Packed;

/** Builds vectors from scalars and from shorter vectors, and takes them apart again. */
final class LaneRules {
  static final ByLane INSERT =
      ByLane.of(Packed.PINSRB, Packed.PINSRW, Packed.PINSRD, Packed.PINSRQ);
  static final ByLane EXTRACT =
      ByLane.of(Packed.PEXTRB, Packed.PEXTRW, Packed.PEXTRD, Packed.PEXTRQ);

  private static final ByLane BROADCAST =
      ByLane.of(Packed.VPBROADCASTB, Packed.VPBROADCASTW, Packed.VPBROADCASTD, Packed.VPBROADCASTQ);
  private static final ByLane INTERLEAVE =
      ByLane.of(Packed.PUNPCKLBW, Packed.PUNPCKLWD, Packed.PUNPCKLDQ, Packed.PUNPCKLQDQ);

  /** The immediate of {@code pshufd} that repeats the low eight bytes. */
  static final int LOW_TWICE = 0b01_00_01_00;

  private LaneRules() {}

  static Term broadcast(Terms terms, Value scalar, Kind kind) {
    int size = kind.lane().bytes();
    if (kind.lanes() == 1) {
      return inLowLane(scalar);
    }
    if (terms.features().avx2()) {
      Term loaded = Term.foldable(scalar, size);
      Term source = terms.foldedLoad(loaded) != null ? loaded : inLowLane(scalar);
      return source.at(Term.bytesOf(kind)).apply(BROADCAST.ofWidth(size));
    }
    Term low = inLowLane(scalar);
    return size >= Integer.BYTES
        ? low.apply(Packed.PSHUFD, size == Long.BYTES ? LOW_TWICE : 0)
        : low.apply(Packed.PSHUFB, low.all(Storage.SHORT, size == Short.BYTES ? 0x0100 : 0));
  }

  static Term inLowLane(Value scalar) {
    Kind kind = scalar.kind();
    return kind.isFloat()
        ? Term.of(scalar)
        : Term.foldable(scalar, Term.bytesOf(kind))
            .apply(kind == Kind.I64 ? Packed.MOVQ_LOAD : Packed.MOVD_LOAD);
  }

  static void extract(Terms terms, Instruction extract) {
    Kind kind = extract.operand(0).kind();
    Term vector = Term.of(extract.operand(0));
    int size = kind.lane().bytes();
    int offset = extract.attribute(Integer.class) * size;
    if (kind.hasFloatLanes()) {
      terms.define(from(vector, offset));
      return;
    }
    Term half = vector.half(offset / XMM_BYTES);
    int lane = offset % XMM_BYTES / size;
    Term bits =
        lane == 0 || !terms.features().sse42()
            ? from(half, lane * size)
                .apply(size == Long.BYTES ? Packed.MOVQ_STORE : Packed.MOVD_STORE)
            : half.apply(EXTRACT.get(kind), lane);
    if (size >= Integer.BYTES) {
      terms.define(bits);
      return;
    }
    int unsigned = terms.make(bits, MachineType.INT32);
    Draft draft = terms.draft();
    Slot input = draft.use(unsigned);
    Slot result = draft.def();
    draft.writes(
        out -> MemoryRules.read(out.asm(), kind.lane(), result.register(), input.register()));
  }

  static Term insert(Terms terms, Instruction insert) {
    Kind kind = insert.kind();
    Term vector = Term.of(insert.operand(0));
    Value scalar = insert.operand(1);
    int size = kind.lane().bytes();
    int lane = insert.attribute(Integer.class);
    if (kind.lane() == Storage.DOUBLE || (vector.bytes == YMM_BYTES && size >= Integer.BYTES)) {
      int dwords = size / Integer.BYTES;
      Term source = lane == 0 ? inLowLane(scalar) : broadcast(terms, scalar, kind);
      return vector.apply(Packed.BLENDPS, source, ((1 << dwords) - 1) << (lane * dwords));
    }
    Term source = Term.foldable(scalar, size);
    if (kind.lane() == Storage.FLOAT) {
      return vector.apply(Packed.INSERTPS, source, lane << 4);
    }
    int half = lane * size / XMM_BYTES;
    Term changed = vector.half(half).apply(INSERT.get(kind), source, lane % (XMM_BYTES / size));
    return vector.bytes == XMM_BYTES ? changed : vector.apply(Packed.VINSERTI128, changed, half);
  }

  static Term part(Instruction part) {
    int offset = part.attribute(Integer.class) * Term.bytesOf(part.kind());
    return from(Term.of(part.operand(0)), offset);
  }

  /** A register that starts with the bytes from an offset up to the end of their half. */
  static Term from(Term vector, int offset) {
    Term half = vector.half(offset / XMM_BYTES);
    int rest = offset % XMM_BYTES;
    if (rest == 0) {
      return half;
    }
    // Unlike the shift, pshufd leaves its input alone even without AVX.
    return rest % Integer.BYTES == 0
        ? half.apply(Packed.PSHUFD, ShuffleRules.IN_ORDER >> (2 * rest / Integer.BYTES))
        : half.apply(Packed.PSRLDQ, rest);
  }

  /** Joins two vectors of so many bytes each. */
  static Term concat(Term low, Term high, int bytes) {
    return bytes == XMM_BYTES
        ? low.at(YMM_BYTES).apply(Packed.VINSERTI128, high, 1)
        : low.apply(INTERLEAVE.ofWidth(bytes), high);
  }
}
