package dev.tenon.elf;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.code.MachineCode;
import dev.tenon.code.ObjectFormat;
import dev.tenon.code.Site;
import dev.tenon.testkit.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Objects of handwritten x86-64 code, as the tools of GNU and of LLVM see them. */
class ObjectBuilderTest {
  private static final Tool READELF = new Tool("readelf");
  private static final int PC32 = 2;
  private static final int PLT32 = 4;
  private static final int RBX = 3;

  private static final ObjectFormat X86 =
      new ObjectFormat(
          62,
          0,
          Map.of(1, "R_X86_64_64", PC32, "R_X86_64_PC32", PLT32, "R_X86_64_PLT32"),
          1,
          PC32,
          7,
          16,
          8,
          16);

  /** A name of the kind that only a local symbol has. */
  private static final String HELPER = "Größe::pick(I)J */ \"x\"";

  /** An exception that passes through the object's code must reach its handler. */
  private static final String PROGRAM =
      """
      #include <stdio.h>
      extern "C" long answer(long);
      extern "C" long outside(long x) { if (x < 0) throw 7; return x + 1; }
      int main() {
        printf("%ld", answer(2));
        try { answer(-100); } catch (int thrown) { printf(" %d", thrown); }
      }
      """;

  @TempDir Path directory;
  private final ObjectBuilder object = new ObjectBuilder(X86);

  /** {@code answer(x)} is {@code outside(x + *pointer)}, and the pointer leads to 39. */
  private ObjectBuilder sample() {
    object.function(
        "answer",
        true,
        code(
            // push rbx; mov rbx, rdi; call helper; lea rdi, [rax + rbx]; call outside; pop rbx; ret
            "53 4889fb e800000000 488d3c18 e800000000 5b c3",
            new Site.Note(0, "push rbx */ .error"),
            new Site.Unwind(1, 16, Map.of(RBX, 16)),
            new Site.Relocation(5, PLT32, HELPER, -4),
            new Site.Relocation(14, PLT32, "outside", -4),
            new Site.Unwind(19, 8, Map.of())));
    object.function(
        HELPER,
        false,
        code(
            // jmp next; int3; next: mov rax, [pointer]; mov rax, [rax]; ret
            "e900000000 cc 488b0500000000 488b00 c3",
            new Site.Relocation(1, PC32, "next", -4),
            new Site.Mark(6, "next"),
            new Site.Relocation(9, PC32, "pointer", -4)));
    object.data("empty", new byte[0], 1, List.of());
    object.data(
        "table", HexFormat.of().parseHex("01000000000000002700000000000000"), 64, List.of());
    object.data("pointer", new byte[8], 8, List.of(new ObjectBuilder.Pointer(0, "table", 8)));
    return object;
  }

  @ParameterizedTest
  @CsvSource({"bfd,-pie", "bfd,-static", "lld,-pie", "lld,-no-pie"})
  void linksIntoAProgram(String linker, String kind) throws IOException {
    assertRuns(using(linker), kind, save(sample()));
  }

  @ParameterizedTest
  @CsvSource({"bfd", "lld"})
  void linksIntoASharedLibraryThatExportsOnlyWhatWasAsked(String linker) throws IOException {
    Path library = directory.resolve("libsample.so");
    Tool.GCC.run(using(linker), "-shared", "-Wl,-z,text", save(sample()), "-o", library);
    assertRuns(library);
    String exported = new Tool("nm").run("-D", "--defined-only", "--format=just-symbols", library);
    assertEquals("answer\n", exported);
    assertHas(READELF.run("-lW", library), "GNU_STACK .* RW +0");
  }

  @Test
  void symbolsHaveTypesAndSizes() throws IOException {
    String symbols = READELF.run("-sW", save(sample()));
    assertHas(symbols, "0000 +20 FUNC +GLOBAL DEFAULT +1 answer");
    assertHas(symbols, "0020 +17 FUNC +LOCAL +DEFAULT +1 Gr.*::pick");
    assertHas(symbols, "0040 +16 OBJECT +LOCAL +DEFAULT +2 table");
    assertHas(symbols, "0 NOTYPE +GLOBAL DEFAULT +UND outside");
  }

  @Test
  void neitherReaderHasAnythingToObjectTo() throws IOException {
    for (ObjectBuilder built : List.of(new ObjectBuilder(X86), sample())) {
      Path file = save(built);
      assertEquals("", READELF.attempt("", "--all", "--debug-dump=frames", file).error());
      assertEquals("", Tool.llvm("llvm-readelf").attempt("", "--all", file).error());
    }
  }

  @Test
  void unwindRulesTakeEverySizeOfOperand() throws IOException {
    List<Site> sites =
        List.of(
            new Site.Unwind(63, 16, Map.of(RBX, 16)),
            new Site.Unwind(127, 1 << 20, Map.of(RBX, 16, 70, 2048)),
            new Site.Unwind(127 + 256, 1 << 20, Map.of(RBX, 24)),
            new Site.Unwind(127 + 256 + 65536, 8, Map.of()));
    object.function("f", true, new MachineCode(new byte[70_000], 8, sites, Map.of()));
    String rows = Tool.llvm("llvm-dwarfdump").run("--eh-frame", save(object));
    assertHas(rows, "0x3f: CFA=RSP\\+16: RBX=\\[CFA-16], RIP=\\[CFA-8]\n");
    assertHas(rows, "0x7f: CFA=RSP\\+1048576: RBX=\\[CFA-16], RIP=\\[CFA-8], \\w+=\\[CFA-2048]\n");
    assertHas(rows, "0x17f: CFA=RSP\\+1048576: RBX=\\[CFA-24], RIP=\\[CFA-8]\n");
    assertHas(rows, "0x1017f: CFA=RSP\\+8: RIP=\\[CFA-8]\n");
  }

  @Test
  void bothAssemblersMakeTheSameOfItsText() throws IOException {
    String text = sample().assembly();
    Path assembled = directory.resolve("assembled.o");
    Tool.LLVM_MC.pipe(text, "-triple=x86_64-linux", "-filetype=obj", "-o", assembled);
    assertSameOnceLinked(assembled);
    new Tool("as").pipe(text, "--fatal-warnings", "-o", assembled);
    assertSameOnceLinked(assembled);
    assertRuns(assembled);
  }

  @Test
  void theSameCallsGiveTheSameBytes() {
    byte[] first = sample().bytes();
    assertArrayEquals(first, object.bytes());
    assertArrayEquals(first, new ObjectBuilderTest().sample().bytes());
  }

  @Test
  void refusesWhatNoObjectCanSay() {
    sample();
    MachineCode ret = code("c3");
    assertRefused("the symbol table is defined twice", () -> object.function("table", true, ret));
    assertRefused("needs a name", () -> object.function("", true, ret));
    assertRefused("a\\0b has a zero byte", () -> object.function("a\0b", true, ret));
    assertRefused("power of two, not 3", () -> object.data("a", new byte[8], 3, List.of()));
    List<ObjectBuilder.Pointer> past = List.of(new ObjectBuilder.Pointer(1, "table", 0));
    assertRefused("outside the 8 bytes of b", () -> object.data("b", new byte[8], 8, past));
    MachineCode odd = code("c3", new Site.Unwind(0, 16, Map.of(RBX, 12)));
    assertRefused("where no word starts", () -> object.function("c", true, odd));
  }

  private void assertSameOnceLinked(Path assembled) throws IOException {
    assertEquals(contents(save(object)), contents(assembled));
  }

  private String contents(Path file) throws IOException {
    Path linked = directory.resolve("linked");
    Path script =
        Files.writeString(
            directory.resolve("script"),
            "SECTIONS { outside = 0; .text : {} .rodata : {} .eh_frame : {} .data.rel.ro : {} }");
    Tool.LLD.run("-e", "answer", "-T", script, file, "-o", linked);
    String dump = READELF.run("-x.text", "-x.rodata", "-x.data.rel.ro", "-x.eh_frame", linked);
    assertEquals(4, dump.lines().filter(line -> line.startsWith("Hex dump")).count(), dump);
    return dump;
  }

  /** The compiler looks for lld by a name without its version, which LLVM's own directory has. */
  private static List<String> using(String linker) throws IOException {
    Path lld = Path.of(new Tool("which").run(Tool.LLD.program()).strip()).toRealPath();
    return List.of("-B" + lld.getParent(), "-fuse-ld=" + linker, "-Wl,--fatal-warnings");
  }

  private void assertRuns(Object... linked) throws IOException {
    Path source = Files.writeString(directory.resolve("main.cpp"), PROGRAM);
    Path program = directory.resolve("main");
    List<Object> arguments = new ArrayList<>();
    for (Object each : linked) {
      arguments.addAll(each instanceof List<?> many ? many : List.of(each));
    }
    Tool.GXX.run(source, arguments, "-o", program);
    assertEquals("42 7", new Tool(program.toString()).run());
  }

  private Path save(ObjectBuilder built) throws IOException {
    return Files.write(directory.resolve("sample.o"), built.bytes());
  }

  private static MachineCode code(String hex, Site... sites) {
    return new MachineCode(
        HexFormat.of().parseHex(hex.replace(" ", "")), 8, List.of(sites), Map.of());
  }

  private static void assertHas(String text, String pattern) {
    assertTrue(text.matches("(?s).*(?-s:" + pattern + ").*"), pattern + " in\n" + text);
  }

  private static void assertRefused(String expected, Executable call) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message.contains(expected), message);
  }
}
