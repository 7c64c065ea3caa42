package dev.tenon.ir.text;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Edge;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Compilation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one function's header and body. It copes with functions that the verifier rejects. */
final class FunctionPrinter {
  private final Function function;
  private final DeclarationPrinter declared;
  private final LocalNames names;
  private final AttributePrinter attributes;
  private final Set<FrameState> printed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<VirtualObject> defined = Collections.newSetFromMap(new IdentityHashMap<>());
  private final @Nullable Map<String, String> statesByText;
  private final Set<String> printedTexts = new HashSet<>();
  private final String name;

  FunctionPrinter(Function function, DeclarationPrinter declared) {
    this(function, declared, null);
  }

  /** With a map, frame states are named by their text, and the map gets the new names. */
  FunctionPrinter(
      Function function, DeclarationPrinter declared, @Nullable Map<String, String> statesByText) {
    this.statesByText = statesByText;
    this.function = function;
    this.declared = declared;
    this.names = LocalNames.of(function);
    JavaMethod method = function.compilation().method();
    boolean implied = method instanceof TextMethod text && text.isImplied();
    boolean namesMethod = !implied && method.fullName().equals(function.name());
    this.name = namesMethod ? declared.of(method) : Spelling.name(function.name());
    this.attributes = new AttributePrinter(declared, implied || namesMethod ? method : null);
  }

  String print() {
    StringBuilder out = new StringBuilder();
    out.append("func @").append(name).append('(').append(parameters(function.entry())).append(')');
    if (function.result() != Kind.VOID) {
      out.append(" -> ").append(Spelling.word(function.result()));
    }
    if (function.compilation().entryBci() != Compilation.METHOD_ENTRY) {
      out.append(" osr ").append(function.compilation().entryBci());
    }
    out.append(" {\n");
    print(
        new IrLines.Reader() {
          @Override
          public void block(Block block, String text) {
            if (block != function.entry()) {
              out.append(text).append('\n');
            }
          }

          @Override
          public void definition(String text) {
            out.append("  ").append(text).append('\n');
          }

          @Override
          public void instruction(Instruction instruction, String text) {
            definition(text);
          }
        });
    return out.append("}\n").toString();
  }

  void print(IrLines.Reader reader) {
    for (Block block : function.blocks()) {
      String parameters = block.parameterCount() == 0 ? "" : "(" + parameters(block) + ")";
      reader.block(block, names.of(block) + parameters + ":");
      for (Instruction at = block.first(); at != null; at = at.next()) {
        defineStates(at.state(), reader);
        reader.instruction(at, instruction(at));
      }
    }
  }

  String label(Block block) {
    return names.of(block);
  }

  private String parameters(Block block) {
    List<String> parameters = new ArrayList<>();
    for (int i = 0; i < block.parameterCount(); i++) {
      parameters.add(names.of(block.parameter(i)) + ": " + type(block.parameter(i).type()));
    }
    return String.join(", ", parameters);
  }

  private String type(Type type) {
    List<String> facts = new ArrayList<>();
    Type widest = Type.of(type.kind());
    if (type.kind().isInteger() && (type.min() != widest.min() || type.max() != widest.max())) {
      facts.add(type.min() + ", " + type.max());
    }
    if (type.nullness() != Type.Nullness.MAYBE) {
      facts.add(type.isNull() ? "null" : "nonnull");
    }
    JavaClass bound = type.bound();
    if (bound != null) {
      facts.add((type.exact() && !bound.isLeaf() ? "exact " : "") + declared.of(bound));
    }
    String kind = Spelling.word(type.kind());
    return facts.isEmpty() ? kind : kind + "[" + String.join(", ", facts) + "]";
  }

  /** Writes those frames of a state that have no line yet, the outermost first. */
  private void defineStates(@Nullable FrameState innermost, IrLines.Reader reader) {
    ArrayDeque<FrameState> fresh = new ArrayDeque<>();
    for (FrameState at = innermost; at != null && printed.add(at); at = at.caller()) {
      fresh.push(at);
    }
    for (FrameState state : fresh) {
      for (int i = 0; i < state.slotCount(); i++) {
        define(VirtualObject.of(state.slot(i)), reader);
      }
      state.described().forEach(object -> define(object, reader));
      String text = frame(state);
      if (statesByText != null) {
        int next = statesByText.size();
        names.give(state, statesByText.computeIfAbsent(text, _ -> "!" + next));
        if (!printedTexts.add(text)) {
          continue;
        }
      }
      reader.definition(names.of(state) + " = " + text);
    }
  }

  private String frame(FrameState state) {
    StringBuilder out = new StringBuilder(Spelling.word(state.mode()));
    out.append(' ').append(attributes.place(state.position()));
    int stackEnd = state.localCount() + state.stackSize();
    out.append(slots("locals", state, 0, state.localCount()));
    out.append(slots("stack", state, state.localCount(), stackEnd));
    out.append(slots("locks", state, stackEnd, state.frameSize()));
    FrameState caller = state.caller();
    out.append(caller == null ? "" : " in " + names.of(caller));
    int slot = state.frameSize();
    for (VirtualObject object : state.described()) {
      out.append(slots("with " + names.of(object), state, slot, slot + object.entryCount()));
      out.append(object.entryCount() == 0 ? " with " + names.of(object) : "");
      slot += object.entryCount();
    }
    return out.toString();
  }

  /** Writes a virtual object's line, unless it has one. */
  private void define(@Nullable VirtualObject object, IrLines.Reader reader) {
    if (object == null || !defined.add(object)) {
      return;
    }
    List<String> fields = object.fields().stream().map(declared::of).toList();
    StringBuilder out = new StringBuilder(names.of(object));
    VirtualObject.Form form = object.form();
    if (object.isBox()) {
      out.append(" = box ").append(fields.getFirst());
    } else if (form != null) {
      out.append(" = vector ").append(declared.of(object.type()));
      out.append(' ').append(Spelling.word(object.vectorKind()));
      out.append(form == VirtualObject.Form.VECTOR ? "" : " as " + Spelling.word(form));
    } else if (object.length() < 0) {
      out.append(" = virtual ").append(declared.of(object.type()));
      out.append('(').append(String.join(", ", fields)).append(')');
    } else {
      out.append(" = virtual ").append(declared.of(object.type()));
      out.append(" length ").append(object.length());
    }
    reader.definition(out.toString());
  }

  private String slots(String group, FrameState state, int start, int end) {
    List<String> slots = new ArrayList<>();
    for (int i = Math.max(start, 0); i < Math.min(end, state.slotCount()); i++) {
      Value value = state.slot(i);
      slots.add(value == null ? "_" : value(value, null));
    }
    return slots.isEmpty() ? "" : " " + group + "(" + String.join(", ", slots) + ")";
  }

  String instruction(Instruction instruction) {
    Op op = instruction.op();
    Object attribute = instruction.attribute();
    String head = result(instruction) + op.mnemonic() + attributes.print(attribute);
    @Nullable Kind[] named = new Kind[instruction.operandCount()];
    for (int i = 0; i < named.length; i++) {
      Value operand = instruction.operand(i);
      named[i] = operand instanceof Constant ? null : operand.kind();
    }
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < named.length; i++) {
      Kind expected = ImpliedKinds.ofLiteral(op, attribute, named, i, function.result());
      parts.add(value(instruction.operand(i), expected));
    }
    boolean even = true;
    for (int i = 0; i < instruction.edgeCount(); i++) {
      even &= instruction.edge(i).probability() == 1.0 / instruction.edgeCount();
    }
    for (int i = 0; i < instruction.edgeCount(); i++) {
      Edge edge = instruction.edge(i);
      parts.add(edge(edge) + (even ? "" : " " + edge.probability()));
    }
    FrameState state = instruction.state();
    return head
        + (parts.isEmpty() ? "" : " " + String.join(", ", parts))
        + (state == null ? "" : " " + names.of(state));
  }

  /** The name, and the type unless it is just the kind that follows. */
  private String result(Instruction instruction) {
    Kind follows = ImpliedKinds.ofResult(instruction.op(), instruction.attribute());
    for (int i = 0; i < instruction.operandCount(); i++) {
      if (ImpliedKinds.passesKind(instruction.op(), i)) {
        follows = instruction.operand(i).kind();
      }
    }
    if (instruction.kind() == Kind.VOID && (follows == null || follows == Kind.VOID)) {
      return "";
    }
    String type = type(instruction.type());
    boolean implied = follows != null && type.equals(Spelling.word(follows));
    return names.of(instruction) + (implied ? "" : ": " + type) + " = ";
  }

  private String edge(Edge edge) {
    Block target = edge.target();
    List<String> arguments = new ArrayList<>();
    for (int i = 0; i < edge.argumentCount(); i++) {
      Kind expected = i < target.parameterCount() ? target.parameter(i).kind() : null;
      arguments.add(value(edge.argument(i), expected));
    }
    return names.of(target) + (arguments.isEmpty() ? "" : "(" + String.join(", ", arguments) + ")");
  }

  String value(Value value, @Nullable Kind expected) {
    if (!(value instanceof Constant constant)) {
      return names.of(value);
    }
    if (constant.object() instanceof VirtualObject virtual) {
      return names.of(virtual);
    }
    Kind kind = constant.kind();
    HeapObject object = constant.object();
    String literal = object == null ? Spelling.literal(kind, constant.bits()) : declared.of(object);
    boolean follows = kind == (expected == null ? Spelling.unstated(kind) : expected);
    return follows ? literal : literal + ":" + Spelling.word(kind);
  }
}
