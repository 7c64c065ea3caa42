package dev.tenon.phase.intrinsics;

import static dev.tenon.phase.intrinsics.Elements.BYTES;
import static dev.tenon.phase.intrinsics.Elements.INTS;
import static dev.tenon.phase.intrinsics.Elements.LONGS;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.plugin.Context;
import java.util.ArrayList;
import java.util.List;

/** Checksums, message digests and Base64. */
final class DigestIntrinsics {
  private static final String BASE = "sun.security.provider.DigestBase";

  /** A class of digests, with what its field {@code state} holds, and its routines. */
  private record Digest(String holder, Elements state, Routine block, Routine blocks) {}

  private static final List<Digest> DIGESTS =
      List.of(
          new Digest("sun.security.provider.SHA2", INTS, Routine.SHA256, Routine.SHA256_BLOCKS),
          new Digest("sun.security.provider.SHA", INTS, Routine.SHA1, Routine.SHA1_BLOCKS),
          new Digest("sun.security.provider.MD5", INTS, Routine.MD5, Routine.MD5_BLOCKS),
          new Digest("sun.security.provider.SHA5", LONGS, Routine.SHA512, Routine.SHA512_BLOCKS),
          new Digest("sun.security.provider.SHA3", LONGS, Routine.SHA3, Routine.SHA3_BLOCKS));

  private DigestIntrinsics() {}

  static void addTo(Table table) {
    addChecksum(table, "java.util.zip.CRC32", "updateBytes0", "updateByteBuffer0", Routine.CRC32);
    addChecksum(table, "java.util.zip.Adler32", "updateBytes", "updateByteBuffer", Routine.ADLER32);
    addChecksum(
        table, "java.util.zip.CRC32C", "updateBytes", "updateDirectByteBuffer", Routine.CRC32C);
    for (Digest digest : DIGESTS) {
      table.add(
          digest.holder(), "implCompress0", "([BI)V", digest.block(), call -> block(call, digest));
    }
    table.add(BASE, "implCompressMultiBlock0", "([BII)I", DigestIntrinsics::blocks);
    table.add(
        "java.util.Base64$Encoder",
        "encodeBlock",
        "([BII[BIZ)V",
        Routine.BASE64_ENCODE,
        DigestIntrinsics::encode);
    table.add(
        "java.util.Base64$Decoder",
        "decodeBlock",
        "([BII[BIZZ)I",
        Routine.BASE64_DECODE,
        DigestIntrinsics::decode);
  }

  /** Both methods take (checksum, array or address, start), then a count; CRC-32C takes an end. */
  private static void addChecksum(
      Table table, String holder, String ofArray, String ofMemory, Routine routine) {
    RoutineCall.Body body =
        call -> {
          Builder builder = call.builder;
          Value bytes = call.argument(1);
          Value start = call.argument(2);
          Value last = call.argument(3);
          Value count = routine == Routine.CRC32C ? builder.op(Op.SUB, last, start) : last;
          call.pass(call.argument(0));
          if (bytes.kind() == Kind.REF) {
            call.range(BYTES, bytes, start, count);
          } else {
            Value address = builder.op(Op.ADD, bytes, builder.op(Op.SEXT, start));
            call.pass(builder.constant(Kind.REF, 0), address);
          }
          return call.pass(count).run();
        };
    table.add(holder, ofArray, "(I[BII)I", routine, body);
    table.add(holder, ofMemory, "(IJII)I", routine, body);
  }

  /** (digest, bytes, start) */
  private static Value block(RoutineCall call, Digest digest) {
    Value size = call.field(call.argument(0), BASE, "blockSize");
    call.range(BYTES, call.argument(1), call.argument(2), size);
    return passState(call, digest, call.argument(0), size).run();
  }

  private static RoutineCall passState(RoutineCall call, Digest digest, Value self, Value size) {
    call.whole(digest.state(), call.field(self, digest.holder(), "state"));
    return digest.block() == Routine.SHA3 ? call.pass(size) : call;
  }

  /** (digest, bytes, start, the last start). The digest's class chooses the routine. */
  private static boolean blocks(CallSite site, Context context) {
    List<Digest> provided = new ArrayList<>();
    for (Digest digest : DIGESTS) {
      if (Sites.compilation(site).provides(digest.blocks())) {
        provided.add(digest);
      }
    }
    if (provided.isEmpty()) {
      Sites.remarkLack(site, context, DIGESTS.getFirst().blocks());
      return false;
    }
    Builder builder = site.builder();
    SlowPath slow = new SlowPath(site);
    RoutineCall checks = new RoutineCall(site, slow, provided.getFirst().blocks());
    Value self = site.argument(0);
    Value start = site.argument(2);
    Value size = checks.field(self, BASE, "blockSize");
    checks.returnIf(builder.compare(Condition.GT, start, site.argument(3)), 0.01, start);
    Value bytes =
        checks
            .require(Condition.GE, start, 0)
            .check(BYTES, site.argument(1), site.argument(3), size);
    for (Digest digest : provided.subList(0, provided.size() - 1)) {
      Block other = builder.function().newBlock();
      builder.leaveIf(builder.not(isOf(site, digest)), 0.5, other);
      site.returns(blocksOf(new RoutineCall(site, slow, digest.blocks()), digest, bytes, size));
      builder.at(other);
    }
    Digest last = provided.getLast();
    slow.unless(isOf(site, last));
    slow.finish(blocksOf(new RoutineCall(site, slow, last.blocks()), last, bytes, size));
    return true;
  }

  private static Value isOf(CallSite site, Digest digest) {
    JavaClass type = Sites.compilation(site).wellKnown(digest.holder());
    return site.builder().opWith(Op.INSTANCE_OF, type, site.argument(0));
  }

  private static Value blocksOf(RoutineCall call, Digest digest, Value bytes, Value size) {
    JavaClass type = Sites.compilation(call.site).wellKnown(digest.holder());
    Type known = Type.object(type, false, Type.Nullness.NEVER);
    Value self = call.builder.refine(call.argument(0), known);
    call.pass(bytes, RoutineCall.offset(call.site, BYTES, call.argument(2)));
    return passState(call, digest, self, size).passArguments(2, 3).run();
  }

  /** A stub may count on whole groups of three bytes, and on there being one. AArch64's does. */
  private static Value encode(RoutineCall call) {
    Value count = call.builder.op(Op.SUB, call.argument(3), call.argument(2));
    call.returnIf(call.builder.compare(Condition.EQ, count, 0), Builder.RARE, null);
    return base64(call.require(Condition.EQ, call.builder.op(Op.UREM, count, 3), 0), count, 6);
  }

  /** The same holds for a group of four letters, but any that are left over are ignored. */
  private static Value decode(RoutineCall call) {
    Builder builder = call.builder;
    Value count = builder.op(Op.SUB, call.argument(3), call.argument(2));
    call.returnIf(builder.compare(Condition.ULT, count, 4), Builder.RARE, builder.i32(0));
    return base64(call, count, 7);
  }

  /**
   * (coder, source, start, end, target, its start, flags). The callers have made sure that the
   * target has room for what this source turns out to give.
   */
  private static Value base64(RoutineCall call, Value count, int last) {
    return call.whole(BYTES, call.check(BYTES, call.argument(1), call.argument(2), count))
        .passArguments(2, 3)
        .whole(BYTES, call.argument(4))
        .passArguments(5, last)
        .run();
  }
}
