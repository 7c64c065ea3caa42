package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Op;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaClass;
import dev.tenon.phase.parser.flow.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes exceptions from where they arise to a handler, or out of the method. */
final class Exceptions {
  private Exceptions() {}

  static void athrow(Parse parse) {
    if (Checks.nonNull(parse, 1)) {
      leaveIfWatched(parse);
      raise(parse, parse.frame.pop(), 1);
    }
  }

  /**
   * Leaves an instruction that is about to throw to the interpreter, if a debugger wants to hear of
   * it. The host sees to the exceptions that come out of calls.
   */
  static void leaveIfWatched(Parse parse) {
    if (parse.compilation.reportsExceptions()) {
      Builder builder = parse.builder;
      Value unwatched = builder.not(builder.op(Op.IS_WATCHED));
      builder.guard(unwatched, new Trap(Trap.Reason.EXCEPTION, null), parse.state());
    }
  }

  /** Ends the builder's path with an exception from the current instruction. The frame stays. */
  static void raise(Parse parse, Value exception, double probability) {
    Node dispatch = parse.node.dispatch();
    if (dispatch == null) {
      unwind(parse, exception);
    } else {
      parse.flowTo(
          certainHandler(dispatch, exception), parse.frame.throwing(exception), probability);
    }
  }

  /**
   * The handler that is certain to take an exception, or else the dispatch. There it would meet
   * others, and its class would have to be tested. No shortcut passes a loop's header or goes back.
   */
  private static Node certainHandler(Node dispatch, Value exception) {
    JavaClass thrown = exception.type().bound();
    if (thrown == null || !exception.type().exact() || dispatch.loop() != null) {
      return dispatch;
    }
    for (int i = 0; i < dispatch.handlers().size(); i++) {
      JavaClass caught = dispatch.handlers().get(i).type();
      if (caught == null) {
        break;
      } else if (thrown.isSubtypeOf(caught)) {
        return dispatch.successor(i).order() > dispatch.order() ? dispatch.successor(i) : dispatch;
      }
    }
    return dispatch;
  }

  /** The block for the exceptions of a call at the current instruction, if it needs one. */
  static @Nullable Block handlerForCall(Parse parse) {
    if (parse.node.dispatch() == null) {
      return parse.outerHandler();
    }
    Block handler = parse.builder.function().newBlock();
    handler.addParameter(Type.NON_NULL);
    return handler;
  }

  /** Fills that block once the call is built, and puts the builder back. */
  static void finishCall(Parse parse, @Nullable Block handler) {
    Node dispatch = parse.node.dispatch();
    if (dispatch == null || handler == null || handler.predecessorCount() == 0) {
      return;
    }
    Builder builder = parse.builder;
    Block onward = builder.isReachable() ? builder.leave() : null;
    builder.at(handler);
    boolean unseen = !dispatch.handlers().isEmpty() && !parse.profile.mayThrow(parse.bci());
    Trap bet = unseen ? parse.bet(Trap.Reason.EXCEPTION) : null;
    if (bet == null) {
      raise(parse, handler.parameter(0), onward == null ? 1 : Builder.RARE);
    } else {
      interpret(parse, handler.parameter(0), bet);
    }
    if (onward != null) {
      builder.at(onward);
    }
  }

  /** Builds the current node, which is a dispatch. */
  static void dispatch(Parse parse) {
    Builder builder = parse.builder;
    Value exception = parse.frame.peek(1);
    List<Bytecode.Handler> handlers = parse.node.handlers();
    for (int i = 0; i < handlers.size() && builder.isReachable(); i++) {
      JavaClass type = handlers.get(i).type();
      if (handlers.get(i).catchesAll()) {
        parse.flowTo(parse.node.successor(i), parse.frame, 1);
      } else if (type == null) {
        interpret(parse, exception, parse.trap(Trap.Reason.UNRESOLVED));
      } else {
        Value catches = builder.opWith(Op.INSTANCE_OF, type, exception);
        Branches.flowIf(parse, catches, parse.node.successor(i), parse.frame.copy(), 0.5);
      }
    }
    if (builder.isReachable()) {
      Monitors.releaseMethodLock(parse);
      unwind(parse, exception);
    }
  }

  /** Lets the interpreter look for the handler. */
  private static void interpret(Parse parse, Value exception, Trap trap) {
    Frame frame = parse.frame.throwing(exception);
    parse.builder.deoptimize(
        trap, frame.state(parse.method, parse.bci(), FrameState.Mode.THROWING, parse.caller));
  }

  private static void unwind(Parse parse, Value exception) {
    if (parse.site == null) {
      parse.builder.exit(Op.UNWIND, exception);
    } else {
      parse.site.raises(exception);
    }
  }
}
