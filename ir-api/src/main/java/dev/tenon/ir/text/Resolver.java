package dev.tenon.ir.text;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.HeapObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds a function from its {@link Syntax}, exactly as written: nothing is folded or verified.
 *
 * <p>A value that is used above its definition is at first a stand-in of the right kind, which the
 * definition replaces.
 */
final class Resolver {
  private final Function function;
  private final LocalNames names;
  private final Builder builder;
  private final Block standIns;
  private final Set<String> defined = new HashSet<>();
  private final Map<String, Block> blocks = new HashMap<>();
  private final Map<String, Syntax.Operation> definitions = new HashMap<>();
  private final Map<String, Kind> kinds = new HashMap<>();
  private final Map<String, Value> values = new HashMap<>();
  private final Map<String, FrameState> states = new HashMap<>();

  Resolver(Function function, LocalNames names) {
    this.function = function;
    this.names = names;
    this.builder = new Builder(function);
    this.standIns = function.newBlock();
  }

  /** The body starts with the entry's label. */
  void build(List<Syntax> body) {
    for (Syntax line : body) {
      if (line instanceof Syntax.Label label) {
        declare(label);
      } else if (line instanceof Syntax.Operation operation && operation.result() != null) {
        definitions.put(define(operation.result()), operation);
      }
    }
    for (Syntax line : body) {
      switch (line) {
        case Syntax.Label label -> builder.at(block(label.name()));
        case Syntax.State state -> build(state);
        case Syntax.Virtual virtual -> names.give(virtual.object(), define(virtual.name()));
        case Syntax.Operation operation -> build(operation);
      }
    }
  }

  private String define(Syntax.Name name) {
    if (!defined.add(name.word())) {
      throw name.at().error(Scanner.quote(name.word()) + " is already defined");
    }
    return name.word();
  }

  private void declare(Syntax.Label label) {
    Block block = blocks.isEmpty() ? function.entry() : function.newBlock();
    blocks.put(define(label.name()), block);
    names.give(block, label.name().word());
    for (Syntax.Typed parameter : label.parameters()) {
      kinds.put(define(parameter.name()), parameter.type().kind());
      bind(parameter.name(), block.addParameter(parameter.type()));
    }
  }

  private void bind(Syntax.Name name, Value value) {
    Value standIn = values.put(name.word(), value);
    if (standIn != null) {
      standIn.replaceWith(value);
    }
    names.give(value, name.word());
  }

  private Block block(Syntax.Name label) {
    Block block = blocks.get(label.word());
    if (block == null) {
      throw label.at().error("there is no block " + Scanner.quote(label.word()));
    }
    return block;
  }

  private @Nullable FrameState state(Syntax.@Nullable Name name) {
    FrameState state = name == null ? null : states.get(name.word());
    if (name != null && state == null) {
      throw name.at().error("no state " + Scanner.quote(name.word()) + " is defined above");
    }
    return state;
  }

  private @Nullable Value[] slots(List<Syntax.@Nullable Operand> written) {
    @Nullable Value[] slots = new Value[written.size()];
    for (int i = 0; i < slots.length; i++) {
      Syntax.Operand slot = written.get(i);
      slots[i] = slot == null ? null : value(slot, null);
    }
    return slots;
  }

  private void build(Syntax.State line) {
    FrameState state =
        new FrameState(
                line.place().method(),
                line.place().bci(),
                line.mode(),
                slots(line.slots()),
                line.localCount(),
                line.lockCount(),
                state(line.caller()))
            .describing(line.described(), slots(line.entries()));
    states.put(define(line.name()), state);
    names.give(state, line.name().word());
  }

  private void build(Syntax.Operation line) {
    Op op = line.op();
    @Nullable Kind[] named = new Kind[line.operands().size()];
    for (int i = 0; i < named.length; i++) {
      Syntax.Operand operand = line.operands().get(i);
      named[i] = operand.isNamed() ? kind(operand) : null;
    }
    Value[] operands = new Value[named.length];
    for (int i = 0; i < operands.length; i++) {
      Kind expected = ImpliedKinds.ofLiteral(op, line.attribute(), named, i, function.result());
      operands[i] = value(line.operands().get(i), expected);
    }
    Syntax.Operand source = source(line);
    Kind kind = source == null ? ownKind(line) : kind(source);
    if (op.isTerminator()) {
      builder.terminate(op, line.attribute(), state(line.state()), operands, edges(line));
      return;
    }
    Type type = line.type() == null ? Type.of(kind) : line.type();
    Instruction built = builder.append(op, type, line.attribute(), state(line.state()), operands);
    if (line.result() != null) {
      bind(line.result(), built);
    }
  }

  /** Edges with no probability share what the others leave. */
  private Edge[] edges(Syntax.Operation line) {
    double left = 1;
    int sharing = 0;
    for (Syntax.Target target : line.targets()) {
      left -= target.probability() == null ? 0 : target.probability();
      sharing += target.probability() == null ? 1 : 0;
    }
    List<Edge> edges = new ArrayList<>();
    for (Syntax.Target target : line.targets()) {
      Block block = block(target.label());
      Value[] arguments = new Value[target.arguments().size()];
      for (int i = 0; i < arguments.length; i++) {
        Kind expected = i < block.parameterCount() ? block.parameter(i).kind() : null;
        arguments[i] = value(target.arguments().get(i), expected);
      }
      Double given = target.probability();
      edges.add(new Edge(block, given == null ? left / sharing : given, arguments));
    }
    return edges.toArray(new Edge[0]);
  }

  private Value value(Syntax.Operand operand, @Nullable Kind expected) {
    if (operand.isNamed()) {
      Kind kind = kind(operand);
      return values.computeIfAbsent(operand.word(), _ -> standIns.addParameter(Type.of(kind)));
    }
    Kind kind = operand.kind(expected);
    HeapObject object = operand.object();
    if (object == null) {
      return function.constant(kind, Literals.bits(operand.word(), kind, operand.at()));
    }
    if (!kind.isReference()) {
      throw operand.at().error("an object is no constant of kind " + Spelling.word(kind));
    }
    return function.constant(kind, object);
  }

  /** The kind of a named value, found by following the operands that pass theirs on. */
  private Kind kind(Syntax.Operand named) {
    Set<String> chain = new HashSet<>();
    Syntax.Operand link = named;
    Kind kind = kinds.get(link.word());
    while (kind == null) {
      Syntax.Operation definition = definitions.get(link.word());
      if (definition == null) {
        throw link.at().error(Scanner.quote(link.word()) + " is not defined");
      }
      if (!chain.add(link.word())) {
        throw link.at().error(Scanner.quote(link.word()) + " is defined by itself");
      }
      Syntax.Operand source = source(definition);
      link = source == null ? link : source;
      kind = source == null ? ownKind(definition) : kinds.get(source.word());
    }
    for (String name : chain) {
      kinds.put(name, kind);
    }
    return kind;
  }

  /** The named operand from which the kind of the result follows, if it takes one. */
  private static Syntax.@Nullable Operand source(Syntax.Operation line) {
    for (int i = 0; line.type() == null && i < line.operands().size(); i++) {
      if (ImpliedKinds.passesKind(line.op(), i) && line.operands().get(i).isNamed()) {
        return line.operands().get(i);
      }
    }
    return null;
  }

  /** The kind of the result of a line that has no {@link #source}. */
  private static Kind ownKind(Syntax.Operation line) {
    Kind kind = ImpliedKinds.ofResult(line.op(), line.attribute());
    for (int i = 0; i < line.operands().size(); i++) {
      if (kind == null && ImpliedKinds.passesKind(line.op(), i)) {
        Syntax.Operand operand = line.operands().get(i);
        kind = operand.isNamed() ? null : operand.kind(null);
      }
    }
    if (line.result() == null) {
      return kind == null ? Kind.VOID : kind;
    } else if (kind == Kind.VOID) {
      throw line.at().error(line.op().mnemonic() + " has no result");
    } else if (line.type() != null) {
      return line.type().kind();
    } else if (kind == null) {
      throw line.at().error("the result's kind does not follow; write it, as in '%x: i32 ='");
    }
    return kind;
  }
}
