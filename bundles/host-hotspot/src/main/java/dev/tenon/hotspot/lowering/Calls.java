package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.link.JavaCallee;
import dev.tenon.hotspot.model.Special;
import dev.tenon.hotspot.model.VmClass;
import dev.tenon.hotspot.model.VmField;
import dev.tenon.hotspot.model.VmMethod;
import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Ordering;
import dev.tenon.ir.Position;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import dev.tenon.model.Storage;
import java.util.Arrays;
import java.util.Objects;
import jdk.vm.ci.hotspot.HotSpotResolvedJavaMethod;
import jdk.vm.ci.meta.ResolvedJavaType;
import org.jspecify.annotations.Nullable;

/** Java calls, their exceptions, and the methods that the host builds itself. */
final class Calls {
  private final Memory memory;
  private final Builder builder;
  private final Layout layout;
  private final VmCompilation compilation;
  private final Counting counting;
  private int referentOffset;

  Calls(Memory memory, VmCompilation compilation, Counting counting) {
    this.memory = memory;
    this.builder = memory.builder;
    this.layout = memory.layout;
    this.compilation = compilation;
    this.counting = counting;
  }

  void lower(Instruction invoke) {
    Invocation invocation = invoke.attribute(Invocation.class);
    VmMethod method = (VmMethod) invocation.method();
    Special special = method.is(JavaMethod.Trait.BOUND) ? method.special() : null;
    builder.before(invoke);
    if (special != null) {
      dropCatchAfter(invoke);
      builder.replace(invoke, special(special, invoke));
      return;
    }
    counting.call(invoke.requiredState().position());
    Value[] operands = invoke.operands();
    JavaCallee.Route route = route(invocation, invoke.requiredState().position());
    if (route == JavaCallee.Route.POINTER) {
      int entry = method.resolved().vtableEntryOffset(referenced(invocation));
      operands = Arrays.copyOf(operands, operands.length + 1);
      operands[operands.length - 1] =
          memory.load(Storage.LONG, memory.klass(operands[0]), entry, Memory.METADATA);
    }
    FrameState during = invoke.requiredState().duringCall(invocation.slots());
    JavaCallee callee = new JavaCallee(method, route);
    builder.replace(invoke, builder.append(Op.CALL, invoke.type(), callee, during, operands));
  }

  /** An inline cache wins while one receiver class comes. Known to meet more, use the vtable. */
  private static JavaCallee.Route route(Invocation invocation, Position at) {
    return switch (invocation.dispatch()) {
      case STATIC -> JavaCallee.Route.STATIC;
      case DIRECT -> JavaCallee.Route.SPECIAL;
      case INTERFACE -> JavaCallee.Route.INTERFACE;
      case VIRTUAL -> {
        Profile.Types seen = at.method().profile().types(at.bci());
        HotSpotResolvedJavaMethod method = ((VmMethod) invocation.method()).resolved();
        yield seen != null
                && seen.shares().size() > 1
                && method.isInVirtualMethodTable(referenced(invocation))
            ? JavaCallee.Route.POINTER
            : JavaCallee.Route.VIRTUAL;
      }
    };
  }

  private static ResolvedJavaType referenced(Invocation invocation) {
    return ((VmClass) invocation.referenced()).objectType();
  }

  /** The exception that HotSpot has left in the thread for a handler. */
  Value takeException(Type type) {
    memory.store(Storage.LONG, memory.thread(), layout.exceptionPc, Memory.THREAD, builder.i64(0));
    return memory.takeFromThread(layout.exceptionObject, type);
  }

  /** JVMTI sets this flag in each thread whose exceptions an agent wants to hear of. */
  Value isWatched() {
    int offset = layout.vm.offset("JavaThread::_should_post_on_exceptions_flag");
    Value flag = memory.load(Storage.INT, memory.thread(), offset, Memory.THREAD);
    return builder.compare(Condition.NE, flag, 0);
  }

  /** Removes the exceptional edge of an instruction whose lowering will not use it. */
  void dropCatchAfter(Instruction instruction) {
    Instruction next = instruction.next();
    if (next != null && next.op() == Op.CATCH) {
      Edge normal = next.edge(0);
      next.remove();
      new Builder(builder.function())
          .at(instruction.block())
          .jump(normal.target(), normal.arguments());
    }
  }

  Value remainder(Instruction java) {
    String function = java.kind() == Kind.F32 ? "SharedRuntime::frem" : "SharedRuntime::drem";
    return memory.callLeaf(function, java.type(), java.operands());
  }

  int referentOffset() {
    if (referentOffset == 0) {
      VmField referent = compilation.wellKnown("java.lang.ref.Reference").field("referent");
      referentOffset = Objects.requireNonNull(referent).offset();
    }
    return referentOffset;
  }

  private @Nullable Value special(Special special, Instruction call) {
    String stub = String.valueOf(special.stub(call.attribute(Invocation.class).method()));
    Value[] arguments = call.operands();
    return switch (special) {
      case KEEP_ALIVE -> {
        builder.op(Op.KEEP_ALIVE, arguments);
        yield null;
      }
      case REFERS_TO -> {
        Access access = referent();
        Value held = memory.load(access, arguments[0], builder.i64(0), Type.of(access.storage()));
        Value same = builder.compare(Condition.EQ, held, memory.encode(arguments[1]));
        yield builder.op(Op.FROM_BOOL, same);
      }
      case CLEAR -> {
        Value none = memory.encode(builder.constant(Kind.REF, 0));
        memory.store(referent(), arguments[0], builder.i64(0), none);
        yield null;
      }
      case MATH -> memory.callStub(stub, call.type(), arguments);
      case NANO_TIME -> memory.callLeaf("os::javaTimeNanos", call.type());
      case TIME_MILLIS -> memory.callLeaf("os::javaTimeMillis", call.type());
      case CARRIER_THREAD -> ofThread("JavaThread::_threadObj", call.type());
      case SCOPED_VALUE_CACHE -> ofThread("JavaThread::_scopedValueCache", call.type());
      case CRC32_BYTE -> crcOfByte(builder.i64(layout.vm.value(stub)), arguments[0], arguments[1]);
    };
  }

  private Access referent() {
    return new Access(layout.onHeap(Storage.REF), referentOffset(), Access.ANY, Ordering.OPAQUE);
  }

  private Value ofThread(String handle, Type type) {
    return memory.throughHandle(memory.thread(), layout.vm.offset(handle), Memory.THREAD, type);
  }

  /** One step of the table-driven CRC-32, whose running value is kept inverted. */
  private Value crcOfByte(Value table, Value crc, Value octet) {
    Value state = builder.op(Op.XOR, crc, -1);
    Value index = builder.op(Op.AND, builder.op(Op.XOR, state, octet), 0xff);
    Value entry =
        memory.load(Storage.INT, table, memory.scaled(index, Storage.INT), 0, Access.IMMUTABLE);
    return builder.op(Op.XOR, builder.op(Op.XOR, entry, builder.op(Op.USHR, state, 8)), -1);
  }
}
