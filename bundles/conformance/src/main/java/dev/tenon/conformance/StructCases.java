package dev.tenon.conformance;

import static dev.tenon.conformance.Case.word;

import dev.tenon.code.CArguments.Piece;
import dev.tenon.code.CType;
import dev.tenon.code.CType.Member;
import dev.tenon.ir.Kind;
import dev.tenon.model.Storage;
import dev.tenon.plugin.NativeLinkage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * A random list of scalars and structs, which the C compiler passes as it sees fit. The function
 * takes each member from where the linkage says that it is, and returns a hash of them all.
 */
final class StructCases {
  private static final Map<Storage, String> C_TYPES =
      Map.of(
          Storage.BYTE, "int8_t",
          Storage.SHORT, "int16_t",
          Storage.INT, "i32",
          Storage.LONG, "i64",
          Storage.FLOAT, "f32",
          Storage.DOUBLE, "f64",
          Storage.REF, "ref");

  private static final List<Storage> STORAGES = C_TYPES.keySet().stream().sorted().toList();

  private final SplittableRandom random;
  private final List<CType> types = new ArrayList<>();
  private final List<Storage> members = new ArrayList<>();
  private final StringBuilder declarations = new StringBuilder();
  private final StringJoiner parameters = new StringJoiner(", ");
  private final StringJoiner arguments = new StringJoiner(", ");

  private StructCases(long seed) {
    random = new SplittableRandom(seed);
  }

  static Case random(long seed, NativeLinkage linkage) {
    StructCases signature = new StructCases(seed);
    // A favourite makes structs of one type likely, and lets its class of registers run out.
    Storage favourite = signature.any();
    for (int left = signature.random.nextInt(1, 15); left > 0; left--) {
      signature.addParameter(favourite);
    }
    return signature.toCase(linkage.arguments(signature.types).pieces());
  }

  private Storage any() {
    return STORAGES.get(random.nextInt(STORAGES.size()));
  }

  private void addParameter(Storage favourite) {
    boolean scalar = random.nextInt(3) == 0;
    List<Member> own = new ArrayList<>();
    StringBuilder fields = new StringBuilder();
    StringJoiner values = new StringJoiner(", ");
    int end = 0;
    int alignment = 1;
    for (int left = scalar ? 1 : 1 + random.nextInt(random.nextInt(2, 7)); left > 0; left--) {
      Storage storage = random.nextInt(3) == 0 ? any() : favourite;
      own.add(new Member(Math.ceilDiv(end, storage.bytes()) * storage.bytes(), storage));
      end = own.getLast().offset() + storage.bytes();
      alignment = Math.max(alignment, storage.bytes());
      fields.append(C_TYPES.get(storage) + " m" + own.size() + "; ");
      values.add("to_%s(a[%d])".formatted(word(Kind.of(storage)), members.size()));
      members.add(storage);
    }
    String struct = "struct s" + types.size();
    declarations.append(scalar ? "" : struct + " { " + fields + "};\n  ");
    parameters.add(scalar ? C_TYPES.get(members.getLast()) : struct);
    arguments.add(scalar ? values.toString() : "(" + struct + ") {" + values + "}");
    types.add(new CType(Math.ceilDiv(end, alignment) * alignment, own));
  }

  private Case toCase(List<Piece> pieces) {
    StringJoiner header = new StringJoiner(", ", "func @f(", ") -> i64 {\n");
    for (int i = 0; i < pieces.size(); i++) {
      header.add("%p" + i + ": " + word(pieces.get(i).kind()));
    }
    StringBuilder body = new StringBuilder();
    List<String> names = new ArrayList<>();
    for (int parameter = 0; parameter < types.size(); parameter++) {
      for (Member member : types.get(parameter).members()) {
        names.add("%m" + names.size());
        body.append(reading(names.getLast(), pieces, parameter, member));
      }
    }
    long[] words = random.longs(members.size()).toArray();
    long[] read = new long[words.length];
    for (int i = 0; i < words.length; i++) {
      int unused = Long.SIZE - Byte.SIZE * members.get(i).bytes();
      read[i] = words[i] << unused >> unused;
    }
    String call = "%sreturn ((i64 (*)(%s)) f)(%s);".formatted(declarations, parameters, arguments);
    return Case.of(
        "; "
            + call.replace("\n", "\n; ")
            + "\n"
            + header
            + body
            + CallCases.hashing(names, _ -> Kind.I64)
            + "return %hash\n}\n",
        call,
        List.of(Case.Trial.of(CallCases.hash(read), words)));
  }

  /** Lines that define the name as the member's bits, with their sign extended. */
  private static String reading(String name, List<Piece> pieces, int parameter, Member member) {
    int index =
        IntStream.range(0, pieces.size())
            .filter(i -> pieces.get(i).holds(parameter, member.offset()))
            .findFirst()
            .orElseThrow(
                () -> new AssertionError("no piece has " + member + " of parameter " + parameter));
    Piece piece = pieces.get(index);
    int within = member.offset() - piece.offset();
    int bytes = member.storage().bytes();
    String widening =
        switch (piece.kind()) {
          case I32 -> "NAMEw = zext SOURCE\n";
          case F32 -> "NAMEb: i32 = bitcast SOURCE\nNAMEw = zext NAMEb\n";
          case F64 -> "NAMEw: i64 = bitcast SOURCE\n";
          default -> "NAMEw = add SOURCE, 0\n";
        };
    if (piece.indirect()) {
      String load = "load.%s [offset %d] SOURCE, 0\n";
      widening =
          bytes == Long.BYTES
              ? "NAMEw = " + load.formatted("long", within)
              : "NAMEb = "
                  + load.formatted(bytes == Integer.BYTES ? "int" : word(member.storage()), within)
                  + "NAMEw = zext NAMEb\n";
      within = 0;
    }
    String narrowing =
        "NAMEl = shl NAMEw, %d\nNAME = shr NAMEl, %d\n"
            .formatted(Long.SIZE - Byte.SIZE * (within + bytes), Long.SIZE - Byte.SIZE * bytes);
    return (widening + narrowing).replace("NAME", name).replace("SOURCE", "%p" + index);
  }
}
