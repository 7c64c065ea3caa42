package dev.tenon.phase.parser;

import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.phase.parser.flow.Node;
import java.lang.classfile.Opcode;
import java.util.List;

/**
 * Visits the nodes that paths have reached, in reverse post-order, and hands each instruction to
 * its family.
 *
 * <p>One sweep is enough, unless folding cut off the first way into an irreducible loop and a
 * retreating edge then finds another. The next sweep starts there, and builds what it needs of the
 * following nodes again, up to the headers of loops that are not natural.
 */
final class Walk {
  private Walk() {}

  static void run(Parse parse) {
    List<Node> order = parse.graph.order();
    while (!parse.merges.isDone()) {
      for (int i = 0; i < order.size(); i++) {
        Merges.Path path = parse.merges.begin(order.get(i));
        if (path != null) {
          parse.node = order.get(i);
          parse.frame = path.frame();
          parse.frequency = path.frequency();
          visit(parse, parse.node);
        }
      }
    }
    parse.merges.dropIdlePolls(order);
    Boundary.finishConstructor(parse);
    if (parse.graph.hasSubroutines()) {
      ReturnAddresses.makeConstant(parse.merges.intParameters());
    }
  }

  private static void visit(Parse parse, Node node) {
    parse.moveTo(node.start());
    if (node.isDispatch()) {
      Exceptions.dispatch(parse);
      return;
    }
    if (node.loop() != null) {
      parse.builder.append(Op.POLL, Type.VOID, null, parse.state());
      parse.counting.work(parse);
    }
    while (parse.bci() < node.end()) {
      if (parse.site == null) {
        parse.compilation.translated(parse.bci(), parse.code.next(parse.bci()));
      }
      Opcode opcode = parse.code.opcode(parse.bci());
      parse.meter.resume();
      instruction(parse, opcode);
      parse.meter.finish(opcode);
      if (!parse.builder.isReachable()) {
        return;
      }
      parse.moveTo(parse.code.next(parse.bci()));
    }
    parse.flowTo(node.successor(0), parse.frame, 1);
  }

  private static void instruction(Parse parse, Opcode opcode) {
    switch (opcode.kind()) {
      case NOP -> {}
      case CONSTANT -> Moves.constant(parse, opcode);
      case LOAD -> Moves.load(parse);
      case STORE -> Moves.store(parse, parse.frame.pop());
      case INCREMENT -> Moves.increment(parse);
      case STACK -> Moves.shuffle(parse.frame, opcode);
      case OPERATOR -> Arithmetic.operator(parse, opcode);
      case CONVERT -> Arithmetic.convert(parse, opcode);
      case BRANCH -> Branches.branch(parse, opcode);
      case DISCONTINUED_JSR -> Branches.callSubroutine(parse);
      case DISCONTINUED_RET -> Branches.leaveSubroutine(parse);
      case TABLE_SWITCH, LOOKUP_SWITCH -> Switches.build(parse);
      case RETURN -> Boundary.leave(parse, opcode);
      case THROW_EXCEPTION -> Exceptions.athrow(parse);
      case MONITOR -> Monitors.build(parse, opcode);
      case FIELD_ACCESS -> Fields.access(parse, opcode);
      case ARRAY_LOAD -> Elements.load(parse, opcode);
      case ARRAY_STORE -> Elements.store(parse, opcode);
      case NEW_OBJECT -> Allocations.instance(parse);
      case NEW_PRIMITIVE_ARRAY, NEW_REF_ARRAY, NEW_MULTI_ARRAY -> Allocations.array(parse, opcode);
      case TYPE_CHECK -> TypeTests.build(parse, opcode);
      case INVOKE, INVOKE_DYNAMIC -> Calls.invoke(parse, opcode);
    }
  }
}
