package dev.tenon.aot.lowering;

import dev.tenon.aot.c.Signature;
import dev.tenon.code.CArguments;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.plugin.NativeLinkage;
import java.util.ArrayList;
import java.util.List;

/** The C parameters of an exported function, in the pieces in which its linkage passes them. */
final class CArgumentValues {
  private final Builder builder;
  private final List<CArguments.Piece> pieces;
  private final List<Value> values = new ArrayList<>();

  /** Adds a parameter to the function for each piece. */
  CArgumentValues(Builder builder, NativeLinkage linkage, Signature signature) {
    this.builder = builder;
    this.pieces =
        linkage.arguments(signature.parts().stream().map(Signature.Part::type).toList()).pieces();
    for (CArguments.Piece piece : pieces) {
      values.add(builder.function().entry().addParameter(Type.of(piece.kind())));
    }
  }

  /** The scalar at an offset of a C parameter, as Java would hold it. A pointer is a long. */
  Value scalar(int parameter, int offset, Storage storage) {
    int index = 0;
    while (!pieces.get(index).holds(parameter, offset)) {
      index++;
    }
    Value piece = values.get(index);
    int skipped = offset - pieces.get(index).offset();
    if (pieces.get(index).indirect()) {
      Access access = Access.plain(storage, skipped, Access.RAW);
      return narrowed(builder.opWith(Op.LOAD, access, piece, builder.i64(0)), storage);
    }
    Kind kind = Kind.of(storage);
    Value bits = builder.op(Op.USHR, asInteger(piece), (long) skipped * Byte.SIZE);
    bits = bits.kind().bits() > kind.bits() ? builder.op(Op.TRUNC, bits) : bits;
    if (kind.isFloat()) {
      return piece.kind() == kind ? piece : builder.convert(Op.BITCAST, kind, bits);
    }
    return narrowed(bits, storage);
  }

  private Value asInteger(Value piece) {
    return piece.kind().isFloat()
        ? builder.convert(Op.BITCAST, piece.kind() == Kind.F32 ? Kind.I32 : Kind.I64, piece)
        : piece;
  }

  private Value narrowed(Value bits, Storage storage) {
    return switch (storage) {
      case BOOLEAN -> builder.op(Op.AND, bits, 1);
      case BYTE -> builder.op(Op.SEXT8, bits);
      case SHORT -> builder.op(Op.SEXT16, bits);
      case CHAR -> builder.op(Op.AND, bits, Character.MAX_VALUE);
      default -> bits;
    };
  }
}
