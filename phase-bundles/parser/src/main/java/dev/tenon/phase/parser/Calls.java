package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Invocation.Dispatch;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Bytecode;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.JavaMethod.Trait;
import dev.tenon.model.Storage;
import dev.tenon.phase.parser.flow.FlowGraph;
import java.lang.classfile.Opcode;

/** The five invoke instructions. In inlined code, each call is first offered to the inliner. */
final class Calls {
  private Calls() {}

  static void invoke(Parse parse, Opcode opcode) {
    Bytecode.Call call = parse.bytecode.callAt(parse.bci());
    if (call == null || (opcode == Opcode.INVOKESPECIAL && call.method().is(Trait.ABSTRACT))) {
      parse.unresolved();
      return;
    }
    JavaMethod method = call.method();
    int slots = FlowGraph.argumentSlots(call);
    Dispatch dispatch = dispatch(opcode, method);
    if (!check(parse, opcode, call, dispatch, slots)) {
      return;
    }
    boolean dispatches = dispatch == Dispatch.VIRTUAL || dispatch == Dispatch.INTERFACE;
    parse.counting.call(parse, method, dispatches ? parse.frame.peek(slots) : null);
    FrameState state = parse.state();
    Block handler = Exceptions.handlerForCall(parse);
    CallSite site =
        new CallSite(
            parse.builder,
            new Invocation(method, dispatch, call.referenced(), slots),
            popArguments(parse, call),
            resultType(method),
            state,
            handler,
            parse.frequency);
    parse.meter.pause();
    boolean built = parse.calls != null && parse.calls.test(site);
    parse.meter.resume();
    if (!built) {
      site.invoke();
    }
    Value result = site.finish();
    Exceptions.finishCall(parse, handler);
    if (result != null && method.result() != Storage.VOID) {
      parse.frame.push(result);
    }
  }

  /** Every return narrows its value, so a result is within its declared range. */
  static Type resultType(JavaMethod method) {
    Storage storage = method.result();
    return storage == Storage.REF
        ? Type.declared(storage, method.resultType())
        : Arithmetic.narrowed(storage);
  }

  private static Dispatch dispatch(Opcode opcode, JavaMethod method) {
    if (method.is(Trait.STATIC)) {
      return Dispatch.STATIC;
    }
    if (opcode == Opcode.INVOKESPECIAL || method.is(Trait.BOUND)) {
      return Dispatch.DIRECT;
    }
    boolean ofInterface = opcode == Opcode.INVOKEINTERFACE && method.holder().isInterface();
    return ofInterface ? Dispatch.INTERFACE : Dispatch.VIRTUAL;
  }

  private static boolean check(
      Parse parse, Opcode opcode, Bytecode.Call call, Dispatch dispatch, int slots) {
    if (opcode == Opcode.INVOKEDYNAMIC) {
      return true;
    }
    if (opcode == Opcode.INVOKESTATIC) {
      return Checks.initialized(parse, call.method().holder());
    }
    if (!Checks.nonNull(parse, slots)) {
      return false;
    }
    if (opcode == Opcode.INVOKEINTERFACE && dispatch != Dispatch.INTERFACE) {
      return checkImplements(parse, call.referenced(), slots);
    }
    JavaClass current = parse.method.holder();
    if (opcode == Opcode.INVOKESPECIAL
        && current.isInterface()
        && !call.method().is(Trait.CONSTRUCTOR)) {
      return checkImplements(parse, current, slots);
    }
    return true;
  }

  /**
   * Verification lets any object pass for an interface. The interpreter throws the error; with
   * none, it counts as a failed cast.
   */
  private static boolean checkImplements(Parse parse, JavaClass type, int depth) {
    Value holds = parse.builder.opWith(Op.INSTANCE_OF, type, parse.frame.peek(depth));
    return parse.compilation.hasRuntime()
        ? Checks.guard(parse, holds, new Trap(Trap.Reason.CAST_CHECK, null))
        : Checks.require(parse, holds, Trap.Reason.CAST_CHECK);
  }

  private static Value[] popArguments(Parse parse, Bytecode.Call call) {
    Value[] arguments = new Value[call.method().parameters().size()];
    int count = arguments.length;
    HeapObject appendix = call.appendix();
    if (appendix != null) {
      arguments[--count] = parse.builder.function().literal(appendix);
    }
    while (count > 0) {
      arguments[--count] = parse.frame.pop();
    }
    return arguments;
  }
}
