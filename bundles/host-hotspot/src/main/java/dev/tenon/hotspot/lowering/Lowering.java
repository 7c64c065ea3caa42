package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.model.VmClass;
import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.ir.Access;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.VectorUnit;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One walk over a function, which hands each Java op to the class that knows its family. */
final class Lowering {
  private final Function function;
  private final VmCompilation compilation;
  private final Builder builder;
  private final Memory memory;
  private final Accesses accesses;
  private final VectorAccesses vectors;
  private final VectorPolls vectorPolls;
  private final TypeTests typeTests;
  private final Zeroing zeroing;
  private final Allocation allocation;
  private final Failures failures;
  private final Locks locks;
  private final Counting counting;
  private final Calls calls;
  private final ArrayCopy arrayCopy;
  private final Routines routines;
  private final OsrFrame osrFrame;

  Lowering(Function function, VmCompilation compilation, Context context) {
    this.function = function;
    this.compilation = compilation;
    builder = new Builder(function);
    memory = new Memory(builder, Layout.of(compilation.vm()));
    FreshObjects freshObjects = new FreshObjects(function, memory.layout);
    accesses = new Accesses(memory, freshObjects);
    vectors = new VectorAccesses(memory);
    VectorUnit unit = context.target().forms(compilation.machine()).vectors();
    vectorPolls = new VectorPolls(memory, unit);
    zeroing = new Zeroing(builder, memory.layout, freshObjects, context);
    typeTests = new TypeTests(memory);
    Detours detours = new Detours(memory, context.stress());
    OpenSessions sessions = new OpenSessions(function);
    allocation = new Allocation(memory, detours, zeroing, sessions);
    failures = new Failures(memory, sessions);
    locks = new Locks(memory, detours);
    counting = new Counting(memory, compilation.counters());
    calls = new Calls(memory, compilation, counting);
    arrayCopy = new ArrayCopy(memory, freshObjects);
    routines = new Routines(memory, compilation, detours, unit);
    osrFrame = new OsrFrame(memory, function);
  }

  void run() {
    ArrayDeque<Instruction> work = new ArrayDeque<>();
    FrameState previous = null;
    for (Block block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        FrameState state = each.state();
        if (state != null && state != previous) {
          compilation.reserveStackFor(state);
          previous = state;
        }
        if (each.op().level() == Op.Level.JAVA
            || (each.op() == Op.FENCE && each.operandCount() > 0)
            || (each.op() == Op.POLL && needsLowering(each.requiredState()))) {
          work.add(each);
        } else if (TypeTests.comparesClasses(each)) {
          work.addFirst(each); // While its operands still show where they come from.
        }
      }
    }
    for (Instruction instruction : work) {
      if (!instruction.isPlaced()) {
        continue; // A lock that was kept, or the exception of a call that cannot throw.
      }
      if (instruction.op() == Op.INVOKE) {
        calls.lower(instruction);
      } else if (instruction.op() == Op.POLL) {
        poll(instruction);
      } else {
        builder.before(instruction);
        builder.replace(instruction, lower(instruction));
      }
    }
  }

  private boolean needsLowering(FrameState ofPoll) {
    return ThrowStates.isBeforeThrow(ofPoll) || vectorPolls.isCostly(ofPoll);
  }

  private void poll(Instruction poll) {
    if (ThrowStates.isBeforeThrow(poll.requiredState())) {
      ThrowStates.poll(builder, poll);
    } else {
      vectorPolls.lower(poll);
    }
  }

  /** Builds what the instruction means, and gives its result if it has one. */
  private @Nullable Value lower(Instruction java) {
    return switch (java.op()) {
      case FIELD_GET, FIELD_SET -> accesses.field(java);
      case ARRAY_GET, ARRAY_SET -> accesses.element(java);
      case UNSAFE_GET, UNSAFE_SET, UNSAFE_CAS, UNSAFE_SWAP, UNSAFE_ADD -> {
        compilation.noteUnsafeAccess();
        yield accesses.unsafe(java, calls.referentOffset());
      }
      case VECTOR_ARRAY_GET, VECTOR_ARRAY_SET, VECTOR_ARRAY_GATHER, VECTOR_ARRAY_SCATTER ->
          vectors.elements(java);
      case VECTOR_UNSAFE_GET, VECTOR_UNSAFE_SET -> {
        compilation.noteScopedAccess();
        yield vectors.unsafe(java);
      }
      case CHECKPOINT -> null;
      case ARRAY_LENGTH -> memory.length(java.operand(0), java.type());
      case ARRAY_PLACE ->
          memory.place(java.operand(0), java.operand(1), java.attribute(Storage.class));
      case ARRAY_COPY ->
          zeroing.isLeftToCopy(java)
              ? allocation.copyIntoNew(java, arrayCopy)
              : arrayCopy.lower(java);
      case ROUTINE -> routines.lower(java);
      case INSTANCE_OF -> typeTests.instanceOf(java.operand(0), java.attribute(VmClass.class));
      case CMP -> typeTests.compareClasses(java);
      case HAS_CLASS -> typeTests.hasClass(java.operand(0), java.attribute(VmClass.class));
      case CAN_STORE -> typeTests.canStore(java.operand(0), java.operand(1));
      case IS_INSTANCE -> typeTests.isInstance(java.operand(0), java.operand(1));
      case IS_INITIALIZED -> typeTests.isInitialized(java.attribute(VmClass.class));
      case IS_WATCHED -> calls.isWatched();
      case COUNT -> counting.count(java);
      case COUNT_CLASS -> {
        counting.countClass(java);
        yield null;
      }
      case CLASS_OF ->
          memory.throughHandle(
              memory.klass(java.operand(0)), memory.layout.mirror, Access.IMMUTABLE, java.type());
      case CURRENT_THREAD ->
          memory.throughHandle(
              memory.thread(), memory.layout.currentThread, Memory.THREAD, java.type());
      case PEEK_HASH -> locks.peekHash(java.operand(0));
      case NEW -> allocation.instance(java);
      case NEW_ARRAY -> allocation.array(java);
      case NEW_MULTI_ARRAY -> allocation.multiArray(java);
      case NEW_FAILURE -> failures.lower(java);
      case REGISTER_FINALIZER -> {
        calls.dropCatchAfter(java);
        allocation.registerFinalizer(java.operand(0), java.requiredState());
        yield null;
      }
      case LOCK -> {
        locks.lock(java.operand(0), ThrowStates.forLock(java.requiredState()));
        yield null;
      }
      case UNLOCK -> {
        Instruction again = Locks.retaking(java);
        if (again == null) {
          locks.unlock(java.operand(0), java.attribute(Integer.class));
        } else {
          again.remove();
        }
        yield null;
      }
      case FENCE -> {
        builder.opWith(Op.FENCE, java.attribute());
        yield null;
      }
      case EXCEPTION -> calls.takeException(java.type());
      case OSR_LOCAL, OSR_LOCK, OSR_END -> osrFrame.lower(java);
      case FREM -> calls.remainder(java);
      default -> throw new IllegalStateException("no lowering for " + java.op().mnemonic());
    };
  }
}
