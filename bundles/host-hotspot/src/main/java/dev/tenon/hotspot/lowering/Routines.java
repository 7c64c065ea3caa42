package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.vm.RoutineStubs;
import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.FrameArea;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Routine;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.plugin.VectorUnit;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The library routines: each becomes a call of the VM's stub, or code in line.
 *
 * <p>A place becomes a raw address right here, and nothing that is built from it has a safepoint.
 */
final class Routines {
  private static final FrameArea USED_BYTES = new FrameArea("used", Long.BYTES);

  private final Memory memory;
  private final Builder builder;
  private final VmCompilation compilation;
  private final Searches searches;
  private final Hashes hashes;
  private final Transfers transfers;
  private final ClassQueries classes;
  private final DynamicAllocation allocation;

  Routines(Memory memory, VmCompilation compilation, Detours detours, VectorUnit unit) {
    this.memory = memory;
    this.builder = memory.builder;
    this.compilation = compilation;
    Words words = new Words(memory);
    VectorChunks vectors = unit.holds(VectorChunks.KIND) ? new VectorChunks(builder, unit) : null;
    boolean fit = memory.layout.arrayBase(Storage.BYTE) >= VectorChunks.BYTES;
    Chunks chunks = vectors != null && fit ? vectors : words;
    searches = new Searches(memory, words, chunks, compilation.provides(Routine.MISMATCH_MEMORY));
    hashes = new Hashes(words, unit);
    transfers = new Transfers(words, vectors);
    classes = new ClassQueries(memory, compilation);
    allocation = new DynamicAllocation(memory, compilation, detours);
  }

  /** Builds the routine, and gives its result if it has one. */
  @Nullable Value lower(Instruction java) {
    Routine routine = java.attribute(Routine.class);
    if (!compilation.provides(routine)) {
      throw new IllegalStateException("this VM has no stub for the routine " + routine);
    }
    Value[] in = withAddresses(java, routine);
    return switch (routine) {
      case EQUAL -> searches.equal(in[0], in[1], in[2]);
      case MISMATCH -> searches.mismatch(in[0], in[1], in[2]);
      case COMPARE_BYTES -> searches.compare(Lane.BYTE, in[0], Lane.BYTE, in[1], in[2], in[3]);
      case COMPARE_CHARS -> searches.compare(Lane.CHAR, in[0], Lane.CHAR, in[1], in[2], in[3]);
      case COMPARE_BYTES_TO_CHARS ->
          searches.compare(Lane.BYTE, in[0], Lane.CHAR, in[1], in[2], in[3]);
      case FIND_BYTE -> searches.find(Lane.BYTE, in[0], in[1], in[2]);
      case FIND_CHAR -> searches.find(Lane.CHAR, in[0], in[1], in[2]);
      case COUNT_POSITIVES -> searches.countPositives(in[0], in[1]);
      case SEARCH_BYTES -> searches.search(Lane.BYTE, in[0], in[1], Lane.BYTE, in[2], in[3]);
      case SEARCH_CHARS -> searches.search(Lane.CHAR, in[0], in[1], Lane.CHAR, in[2], in[3]);
      case SEARCH_CHARS_FOR_BYTES ->
          searches.search(Lane.CHAR, in[0], in[1], Lane.BYTE, in[2], in[3]);
      case HASH_BYTES -> hashes.hashText(Lane.BYTE, in[0], in[1], in[2]);
      case HASH_SIGNED_BYTES -> hashes.hashNumbers(Lane.BYTE, in[0], in[1], in[2]);
      case HASH_CHARS -> hashes.hashText(Lane.CHAR, in[0], in[1], in[2]);
      case HASH_SHORTS -> hashes.hashNumbers(Lane.CHAR, in[0], in[1], in[2]);
      case HASH_INTS -> hashes.hashNumbers(Lane.INT, in[0], in[1], in[2]);
      case FILL_BYTES -> transfers.fill(Lane.BYTE, in[0], in[1], in[2]);
      case FILL_CHARS -> transfers.fill(Lane.CHAR, in[0], in[1], in[2]);
      case FILL_INTS -> transfers.fill(Lane.INT, in[0], in[1], in[2]);
      case FILL_LONGS -> transfers.fill(Lane.LONG, in[0], in[1], in[2]);
      case INFLATE -> transfers.inflate(in[0], in[1], in[2]);
      case COMPRESS -> transfers.compress(in[0], in[1], in[2], in[3]);
      case SUPERCLASS -> classes.superclass(in[0], java.type());
      case IS_ASSIGNABLE -> classes.isAssignable(in[0], in[1]);
      case IS_HIDDEN -> classes.isHidden(in[0]);
      case ACCESS_FLAGS -> classes.accessFlags(in[0]);
      case ANY_LENGTH -> classes.anyLength(in[0]);
      case NOTIFY -> wake("JVMCIRuntime::object_notify", in[0]);
      case NOTIFY_ALL -> wake("JVMCIRuntime::object_notifyAll", in[0]);
      case CLONE -> allocation.copy(in[0], java.type());
      case NEW_ARRAY -> allocation.array(in[0], in[1], java.type());
      case COPY_MEMORY, SET_MEMORY, MISMATCH_MEMORY -> callUnsafely(routine, java.type(), in);
      case AES_CTR -> callWithLastByAddress(routine, in);
      default -> call(routine, java.type(), in);
    };
  }

  /** The operands, with one address for each place. */
  private Value[] withAddresses(Instruction java, Routine routine) {
    Value[] operands = new Value[java.operandCount()];
    int count = 0;
    for (int i = 0; i < operands.length; i++) {
      Value operand = java.operand(i);
      if (routine.isPlace(i)) {
        Value object =
            operand.type().isNull() ? builder.i64(0) : builder.op(Op.ADDRESS_OF, operand);
        operand = builder.op(Op.ADD, object, java.operand(++i));
      }
      operands[count++] = operand;
    }
    return Arrays.copyOf(operands, count);
  }

  /** The function gives a byte, and says no if it would have to throw or to block. */
  private Value wake(String function, Value object) {
    Value done = memory.callLeaf(function, Type.I32, memory.thread(), object);
    return builder.compare(Condition.NE, builder.op(Op.AND, done, 0xff), 0);
  }

  /** Some stubs look at all of a register that holds an int. */
  private Value call(Routine routine, Type result, Value[] arguments) {
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i].kind() == Kind.I32) {
        arguments[i] = builder.op(Op.ZEXT, arguments[i]);
      }
    }
    return memory.callStub(Objects.requireNonNull(RoutineStubs.field(routine)), result, arguments);
  }

  /** While the thread's flag is set, a fault in a mapped file becomes an {@code InternalError}. */
  private Value callUnsafely(Routine routine, Type result, Value[] arguments) {
    compilation.noteUnsafeAccess();
    int flag = memory.layout.vm.offset("JavaThread::_doing_unsafe_access");
    memory.store(Storage.BYTE, memory.thread(), flag, Memory.THREAD, builder.i32(1));
    Value value = call(routine, result, arguments);
    memory.store(Storage.BYTE, memory.thread(), flag, Memory.THREAD, builder.i32(0));
    return value;
  }

  /** The stub updates its last operand in memory, and that is the routine's result. */
  private Value callWithLastByAddress(Routine routine, Value[] arguments) {
    Value slot = builder.opWith(Op.FRAME_ADDRESS, USED_BYTES);
    memory.store(Storage.INT, slot, 0, Memory.FRAME, arguments[arguments.length - 1]);
    arguments[arguments.length - 1] = slot;
    call(routine, Type.VOID, arguments);
    return memory.load(Storage.INT, slot, 0, Memory.FRAME);
  }
}
