package dev.tenon.ir.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Compression;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Effect;
import dev.tenon.ir.Extension;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.LaneConversion;
import dev.tenon.ir.Lanes;
import dev.tenon.ir.Lanewise;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Position;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.verify.InvalidIrException;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  private static final long[] BITS = {0, 1, -1, Long.MIN_VALUE, Integer.MIN_VALUE, 0x7fc00000};

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(RoundTripTest.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"java.tir", "low.tir", "virtual.tir"})
  void aStoredFileIsValidAndPrintsAsItIs(String name) throws IOException {
    String text = resource(name);
    List<Function> functions = IrParser.parse(text);
    functions.forEach(function -> Verifier.verify(function, Set.of()));
    assertEquals(text, IrPrinter.print(functions));
  }

  @Test
  void aByteOrderMarkAndLineEndingsMakeNoDifference() throws IOException {
    String text = resource("java.tir");
    assertEquals(text, IrPrinter.print(IrParser.parse("\uFEFF" + text.replace("\n", "\r\n"))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"java.tir", "low.tir"})
  void aDamagedFileIsRefusedOrRoundTrips(String name) throws IOException {
    String text = resource(name);
    Random random = new Random(1);
    int accepted = 0;
    for (int trial = 0; trial < 3000; trial++) {
      int cut = random.nextInt(text.length() - 12);
      int copy = random.nextInt(text.length() - 12);
      String damaged =
          text.substring(0, cut)
              + text.substring(copy, copy + random.nextInt(6))
              + text.substring(cut + random.nextInt(12));
      List<Function> functions;
      try {
        functions = IrParser.parse(damaged);
        functions.forEach(function -> Verifier.verify(function, Set.of()));
      } catch (SyntaxException | InvalidIrException _) {
        continue;
      }
      String printed = IrPrinter.print(functions);
      assertEquals(printed, IrPrinter.print(IrParser.parse(printed)));
      accepted++;
    }
    assertTrue(accepted > 50 && accepted < 1500, "accepted " + accepted);
  }

  @ParameterizedTest
  @EnumSource(Op.class)
  void everyOpKeepsItsOperandsAndType(Op op) throws IOException {
    Random random = new Random(1);
    String flat = "class Pair final\nfield Pair::c: char final\nflat Pair bytes 4, Pair::c at 2\n";
    String declared = resource("java.tir").replace("class Base", flat + "class Base");
    TextCompilation host = (TextCompilation) IrParser.parse(declared).getFirst().compilation();
    for (int trial = 0; trial < 20; trial++) {
      Function function = new Function("f", Kind.VOID, host);
      Instruction built = randomInstance(op, function, host.model(), random);
      String text = IrPrinter.print(function);
      Function parsed = IrParser.parse(text).getFirst();
      assertEquals(text, IrPrinter.print(parsed));

      Instruction read = Objects.requireNonNull(parsed.entry().first());
      assertEquals(built.kind(), read.kind(), text);
      for (int i = 0; i < built.operandCount(); i++) {
        assertEquals(built.operand(i).kind(), read.operand(i).kind(), text);
        if (built.operand(i) instanceof Constant constant) {
          assertEquals(constant.bits(), ((Constant) read.operand(i)).bits(), text);
        }
      }
    }
  }

  private static Instruction randomInstance(
      Op op, Function function, TextModel model, Random random) {
    Object attribute = attribute(op, model);
    Kind shared = anyKind(random, op.isVectorArithmetic() || op.isVectorAccess());
    Value[] operands = new Value[op.operandLetters().length()];
    for (int i = 0; i < operands.length; i++) {
      Kind fixed = ImpliedKinds.ofLiteral(op, attribute, new Kind[operands.length], i, Kind.VOID);
      Kind kind = fixed == null ? shared : fixed;
      long bits = random.nextBoolean() ? BITS[random.nextInt(BITS.length)] : random.nextLong();
      operands[i] =
          kind.isVector() || random.nextBoolean()
              ? function.entry().addParameter(Type.of(kind))
              : function.constant(kind, kind.isReference() ? 0 : bits);
    }
    JavaMethod method = function.compilation().method();
    FrameState state =
        op.allowsState()
            ? new FrameState(method, 1, FrameState.Mode.BEFORE, operands.clone(), 0, 0, null)
            : null;
    Builder builder = new Builder(function).at(function.entry());
    if (op.isTerminator()) {
      return builder.terminate(op, attribute, state, operands);
    }
    Kind result = op.resultKind(attribute, operands);
    Type type = Type.of(result == null ? shared : result);
    Instruction built = builder.append(op, type, attribute, state, operands);
    builder.exit(Op.RETURN);
    return built;
  }

  private static Kind anyKind(Random random, boolean vector) {
    List<Kind> kinds =
        Arrays.stream(Kind.values())
            .filter(
                kind ->
                    kind != Kind.VOID && kind.isVector() == vector && kind.bits() < Kind.MOST_BITS)
            .toList();
    return kinds.get(random.nextInt(kinds.size()));
  }

  private static @Nullable Object attribute(Op op, TextModel model) {
    JavaMethod method = Objects.requireNonNull(model.methods.get("Point::area(J)I"));
    Class<?> wanted = op.attribute();
    List<Object> samples =
        List.of(
            Condition.UGE,
            Storage.CHAR,
            Lanewise.UMIN,
            LaneConversion.ZERO_EXTEND,
            Lanes.of(Kind.F32X2, 0xffc0_0001L, 1),
            Ordering.ACQUIRE,
            Routine.SHA3_BLOCKS,
            Trap.Reason.CAST_CHECK,
            new Trap(Trap.Reason.OSR_TYPE, new Position(method, 3, new Position(method, -1, null))),
            new Access(Storage.LONG, -4, "a, b] ; c", Ordering.OPAQUE),
            new Invocation(method, Invocation.Dispatch.DIRECT, model.root, 7),
            ArrayProperty.NULL_FREE,
            new FlatAccess(model.flatLayout(model.wellKnown("Pair")), Storage.CHAR, 2),
            new Extension("", Effect.NONE),
            new Compression(Long.MIN_VALUE, 3),
            new FrameArea("null", 8),
            new TextModel.TextCallee("line\nbreak\\", true),
            model.wellKnown("odd name").array(),
            Objects.requireNonNull(model.fields.get("Point::TABLE")),
            5);
    return wanted == null ? null : samples.stream().filter(wanted::isInstance).findFirst().get();
  }

  @Test
  void twoClassesOfOneNameStayTwo() {
    Function function = IrParser.parse("func @f(%a: ref, %b: ref) {\nreturn\n}").getFirst();
    for (int i = 0; i < 2; i++) {
      function.entry().parameter(i).setType(Type.exactly(new TextModel().wellKnown("a::b(")));
    }
    Block entry = IrParser.parse(IrPrinter.print(function)).getFirst().entry();
    assertNotSame(entry.parameter(0).type().bound(), entry.parameter(1).type().bound());
  }

  @Test
  void aNewValueDoesNotTakeAnOldName() {
    Function function = IrParser.parse("func @f(%2: i32) -> i32 {\nreturn %2\n}").getFirst();
    Instruction exit = function.entry().terminator();
    Value negated = new Builder(function).before(exit).op(Op.NEG, exit.operand(0));
    assertEquals(2, negated.id());
    exit.setOperand(0, negated);

    Block entry = IrParser.parse(IrPrinter.print(function)).getFirst().entry();
    assertSame(entry.first(), entry.terminator().operand(0));
  }
}
