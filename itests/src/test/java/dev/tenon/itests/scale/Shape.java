package dev.tenon.itests.scale;

import java.lang.classfile.CodeBuilder;
import java.util.Locale;
import java.util.function.ObjIntConsumer;

/** A family of methods that grow along one dimension, by repeating or nesting one part. */
enum Shape {
  BLOCKS(250, Bodies::blocks),
  NESTED_IFS(200, Bodies::nestedIfs),
  ELSE_IFS(180, Bodies::elseIfs),
  DEPENDENCY_CHAIN(700, Bodies::dependencyChain),
  ELEMENTS(300, Bodies::elements),
  ADVANCING_INDEX(200, Bodies::advancingIndex),
  LOCALS(200, Bodies::locals),
  MERGED_LOCALS(200, Bodies::mergedLocals),
  LOCALS_AT_CHECKS(60, Bodies::localsAtChecks),
  LOCALS_ACROSS_BLOCKS(60, Bodies::localsAcrossBlocks),
  LOOPS(150, Bodies::loops),
  LOOP_DEPTH(50, Bodies::loopDepth),
  COUNTED_LOOP_DEPTH(15, Bodies::countedLoopDepth),
  RESUMED_LOOPS(100, Bodies::resumedLoops),
  DENSE_CASES(250, (code, parts) -> Bodies.cases(code, parts, 1)),
  SPARSE_CASES(250, (code, parts) -> Bodies.cases(code, parts, 11)),
  CASES_IN_A_LOOP(150, Bodies::casesInLoop),
  HANDLERS(150, Bodies::handlers),
  CALLS_UNDER_A_HANDLER(250, Bodies::callsUnderHandler),
  HANDLER_DEPTH(50, Bodies::handlerDepth);

  /** How many times the usual size a large method has. */
  static final int FACTOR = 10;

  /** The parts of a method that people would call big. */
  final int usual;

  @SuppressWarnings("ImmutableEnumChecker") // None of them has state.
  final ObjIntConsumer<CodeBuilder> body;

  Shape(int usual, ObjIntConsumer<CodeBuilder> body) {
    this.usual = usual;
    this.body = body;
  }

  String title() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
