package dev.tenon.aot.program;

import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.aot.model.Structs;
import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.ValueLayouts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One function of a program: a root as C calls it, or a method as other functions do. */
public final class NativeCompilation implements Compilation {
  private final NativeProgram program;
  private final FileMethod method;
  private final String symbol;
  private final int id;
  private final @Nullable Position reachedFrom;

  /** For each type that the code tests for, the subtypes that it knows of. */
  private final Map<JavaClass, List<FileClass>> tested = new HashMap<>();

  private int bytecodes;
  private int groupSize;
  private @Nullable MachineCode code;

  /**
   * Describes the function.
   *
   * @param reachedFrom the first call of it, with its callers up to a root; null for a root
   */
  NativeCompilation(
      NativeProgram program,
      FileMethod method,
      String symbol,
      int id,
      @Nullable Position reachedFrom) {
    this.program = program;
    this.method = method;
    this.symbol = symbol;
    this.id = id;
    this.reachedFrom = reachedFrom;
  }

  public NativeProgram program() {
    return program;
  }

  /** Whether C calls it. */
  public boolean isExported() {
    return reachedFrom == null;
  }

  /** The classes of which an object may be, if it is an instance of this type. */
  public List<FileClass> subtypesOf(JavaClass type) {
    return tested.computeIfAbsent(type, program.ids()::subtypesOf);
  }

  /** Whether an array of structs may be of this type; null is any type. */
  boolean mayBeArrayOfStructs(@Nullable JavaClass type) {
    JavaClass arrays =
        type != null && type.isArray() ? type : wellKnown("java.lang.Object").array();
    return subtypesOf(arrays).stream().anyMatch(each -> Structs.ofElements(each) != null);
  }

  /** The position of an instruction with all its callers up to a root; for null, the method's. */
  public Position locate(@Nullable Instruction instruction) {
    List<Position> frames = new ArrayList<>();
    Position innermost = instruction == null ? null : instruction.position();
    for (Position frame = innermost; frame != null; frame = frame.caller()) {
      frames.addFirst(frame);
    }
    Position whole = new Position(method, 0, reachedFrom);
    Position caller = reachedFrom;
    for (Position frame : frames) {
      whole = new Position(frame.method(), frame.bci(), caller);
      caller = whole;
    }
    return whole;
  }

  /** What to throw for an instruction that cannot be compiled; for null, for the whole method. */
  @Override
  public Declined refusal(@Nullable Instruction instruction, String reason) {
    return Refusals.at(locate(instruction), reason);
  }

  /** Notes how a kernel is to be launched. */
  public void setGroupSize(int items) {
    groupSize = items;
  }

  int groupSize() {
    return groupSize;
  }

  String symbol() {
    return symbol;
  }

  MachineCode code() {
    return Objects.requireNonNull(code, symbol + " has no code");
  }

  /** Whether a class has turned up since, of which one of its type tests would have to know. */
  boolean isStale() {
    return tested.entrySet().stream()
        .anyMatch(test -> !test.getValue().equals(program.ids().subtypesOf(test.getKey())));
  }

  /** Starts on the function, for the first time or again. */
  Function begin() {
    tested.clear();
    bytecodes = method.codeSize();
    return new Function(symbol, Kind.of(method.result()), this);
  }

  @Override
  public FileMethod method() {
    return method;
  }

  @Override
  public int entryBci() {
    return METHOD_ENTRY;
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public Machine machine() {
    return program.machine();
  }

  @Override
  public FileClass wellKnown(String name) {
    return program.universe().wellKnown(name);
  }

  @Override
  public boolean maySpeculate(Trap trap) {
    return false;
  }

  @Override
  public boolean hasRuntime() {
    return false;
  }

  @Override
  public HeapObject standIn(String exceptionClass) {
    return program.universe().standIn(wellKnown(exceptionClass));
  }

  @Override
  public boolean emulates(Op op) {
    return op == Op.FMA;
  }

  @Override
  public boolean isNeverNull(int parameter) {
    return isExported() && Structs.of(method.parameterType(parameter)) != null;
  }

  @Override
  public ValueLayouts layouts() {
    return new StructLayouts(this);
  }

  @Override
  public void include(JavaMethod inlined) {
    bytecodes += inlined.codeSize();
  }

  @Override
  public int bytecodes() {
    return bytecodes;
  }

  @Override
  public Object install(MachineCode finished) {
    code = finished;
    return symbol;
  }
}
