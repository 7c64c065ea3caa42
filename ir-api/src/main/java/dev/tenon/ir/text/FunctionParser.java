package dev.tenon.ir.text;

import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Type;
import dev.tenon.ir.VirtualObject;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Machine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one function into {@link Syntax}, and checks that every block has one terminator. */
final class FunctionParser {
  private static final Map<String, Op> OPS = new HashMap<>();

  static {
    for (Op op : Op.values()) {
      OPS.put(op.mnemonic(), op);
    }
  }

  private final Scanner in;
  private final DeclarationParser declared;
  private final TextModel model;
  private final Map<String, VirtualObject> virtuals = new HashMap<>();

  FunctionParser(Scanner in, DeclarationParser declared, TextModel model) {
    this.in = in;
    this.declared = declared;
    this.model = model;
  }

  /** Reads from after the word {@code func} up to and with the closing brace. */
  Function parse(int id, Machine machine) {
    virtuals.clear();
    Scanner.Mark start = in.mark();
    in.expect("@");
    String name = in.name("the function's name");
    if (!in.sees("(")) {
      throw in.expected("'('");
    }
    List<Syntax.Typed> parameters = in.parenthesized(this::typed);
    Kind result = in.accept("->") ? in.word(Kind.class) : Kind.VOID;
    int entryBci = in.acceptWord("osr") ? in.intFrom(0) : Compilation.METHOD_ENTRY;
    in.expect("{");
    JavaMethod method = model.methods.get(name);
    if (method == null) {
      List<Kind> kinds = parameters.stream().map(parameter -> parameter.type().kind()).toList();
      method = TextMethod.implied(model, name, kinds, result);
    }
    List<Syntax> body = new ArrayList<>();
    body.add(new Syntax.Label(new Syntax.Name(start, Spelling.ENTRY), parameters));
    readBody(body, new AttributeParser(in, declared, method), start);
    LocalNames names = new LocalNames();
    Function function =
        new Function(
            name, result, new TextCompilation(model, method, entryBci, id, machine, names));
    new Resolver(function, names).build(body);
    return function;
  }

  private void readBody(List<Syntax> body, AttributeParser attributes, Scanner.Mark header) {
    boolean open = true;
    while (in.nextLine()) {
      Scanner.Mark start = in.mark();
      Syntax line = in.accept("}") ? null : line(attributes);
      if (line instanceof Syntax.Operation operation) {
        if (!open) {
          throw start.error("an instruction follows a terminator; a label is missing");
        }
        open = !operation.op().isTerminator();
      } else if (!(line instanceof Syntax.State || line instanceof Syntax.Virtual)) {
        if (open) {
          throw start.error("the block above has no terminator");
        }
        open = true;
      }
      if (line == null) {
        return;
      }
      body.add(line);
    }
    throw header.error("the function has no closing '}'");
  }

  private Syntax line(AttributeParser attributes) {
    Scanner.Mark start = in.mark();
    if (in.sees("!")) {
      return state(attributes);
    }
    if (in.sees("^")) {
      return virtual();
    }
    Syntax.Name result = in.sees("%") ? local("%") : null;
    Type type = result != null && in.accept(":") ? declared.type() : null;
    if (result != null) {
      in.expect("=");
    }
    Scanner.Mark wordStart = in.mark();
    String word = in.word("an instruction, a label or '}'");
    if (result == null && (in.sees(":") || in.sees("("))) {
      return label(new Syntax.Name(start, word));
    }
    int dot = word.indexOf('.');
    Op op = OPS.get(dot < 0 ? word : word.substring(0, dot));
    if (op == null) {
      throw wordStart.error("there is no op " + Scanner.quote(word));
    }
    String variant = dot < 0 ? null : word.substring(dot + 1);
    Object attribute = attributes.parse(new AttributeParser.Mnemonic(op, variant, wordStart));
    List<Syntax.Operand> operands = new ArrayList<>();
    List<Syntax.Target> targets = new ArrayList<>();
    if (!in.atEnd() && !in.sees("!")) {
      do {
        if (op.isTerminator() && (!targets.isEmpty() || seesLabel())) {
          targets.add(target());
        } else {
          operands.add(operand());
        }
      } while (in.accept(","));
    }
    Syntax.Name state = in.sees("!") ? local("!") : null;
    return new Syntax.Operation(start, result, type, op, attribute, operands, targets, state);
  }

  private boolean seesLabel() {
    return !in.peekWord().isEmpty() && Literals.unstatedKind(in.peekWord()) == null;
  }

  private Syntax.Label label(Syntax.Name name) {
    if (Literals.unstatedKind(name.word()) != null) {
      throw name.at().error("a literal cannot be a label");
    }
    List<Syntax.Typed> parameters = in.parenthesized(this::typed);
    in.expect(":");
    return new Syntax.Label(name, parameters);
  }

  private Syntax.Typed typed() {
    Syntax.Name name = local("%");
    in.expect(":");
    return new Syntax.Typed(name, declared.type());
  }

  private Syntax.Name local(String sigil) {
    return new Syntax.Name(in.mark(), in.local(sigil));
  }

  private Syntax.Target target() {
    Syntax.Name label = new Syntax.Name(in.mark(), in.word("a label"));
    List<Syntax.Operand> arguments = in.parenthesized(this::operand);
    if (in.peekWord().isEmpty()) {
      return new Syntax.Target(label, arguments, null);
    }
    Scanner.Mark start = in.mark();
    return new Syntax.Target(
        label, arguments, Literals.probability(in.word("a probability"), start));
  }

  private Syntax.Operand operand() {
    Scanner.Mark start = in.mark();
    if (in.sees("%")) {
      return new Syntax.Operand(start, in.local("%"), null, null);
    }
    HeapObject object = in.sees("&") ? declared.object() : in.sees("^") ? virtualObject() : null;
    if (object == null && Literals.unstatedKind(in.peekWord()) == null) {
      throw in.expected("a value");
    }
    String word = object == null ? in.word("a value") : "&" + object.name();
    return new Syntax.Operand(start, word, object, in.accept(":") ? declared.kind() : null);
  }

  private Syntax.State state(AttributeParser attributes) {
    Syntax.Name name = local("!");
    in.expect("=");
    FrameState.Mode mode = in.word(FrameState.Mode.class);
    Position place = attributes.place();
    List<Syntax.@Nullable Operand> slots = new ArrayList<>();
    int localCount = slots("locals", slots);
    slots("stack", slots);
    int lockCount = slots("locks", slots);
    Syntax.Name caller = in.acceptWord("in") ? local("!") : null;
    List<VirtualObject> described = new ArrayList<>();
    List<Syntax.@Nullable Operand> entries = new ArrayList<>();
    while (in.acceptWord("with")) {
      Scanner.Mark start = in.mark();
      VirtualObject object = virtualObject();
      List<Syntax.Operand> own = in.parenthesized(this::operand);
      if (own.size() != object.entryCount()) {
        throw start.error("the object has " + object.entryCount() + " entries, not " + own.size());
      }
      described.add(object);
      entries.addAll(own);
    }
    return new Syntax.State(
        name, mode, place, slots, localCount, lockCount, caller, described, entries);
  }

  private Syntax.Virtual virtual() {
    Syntax.Name name = local("^");
    in.expect("=");
    VirtualObject object;
    if (in.acceptWord("box")) {
      object = VirtualObject.box(declared.field());
    } else if (in.acceptWord("virtual")) {
      JavaClass type = declared.javaClass();
      if (type.isArray() && !in.acceptWord("length")) {
        throw in.expected("'length'");
      }
      object =
          type.isArray()
              ? VirtualObject.array(type, in.intFrom(0))
              : VirtualObject.instance(type, in.parenthesized(declared::field));
    } else if (in.acceptWord("vector")) {
      JavaClass type = declared.javaClass();
      Kind kind = vectorKind();
      VirtualObject.Form form =
          in.acceptWord("as") ? in.word(VirtualObject.Form.class) : VirtualObject.Form.VECTOR;
      object = VirtualObject.vector(type, kind, form);
    } else {
      throw in.expected("'virtual', 'box' or 'vector'");
    }
    virtuals.put(name.word(), object);
    return new Syntax.Virtual(name, object);
  }

  private Kind vectorKind() {
    Scanner.Mark start = in.mark();
    Kind kind = declared.kind();
    if (!kind.isVector()) {
      throw start.error(Spelling.word(kind) + " is no vector");
    }
    return kind;
  }

  private VirtualObject virtualObject() {
    Syntax.Name name = local("^");
    VirtualObject object = virtuals.get(name.word());
    if (object == null) {
      throw name.at().error("no object " + Scanner.quote(name.word()) + " is defined above");
    }
    return object;
  }

  /** Adds the slots of a group, if it is there, and counts them. */
  private int slots(String group, List<Syntax.@Nullable Operand> slots) {
    int before = slots.size();
    if (in.acceptWord(group)) {
      slots.addAll(
          in.<Syntax.@Nullable Operand>parenthesized(() -> in.acceptWord("_") ? null : operand()));
    }
    return slots.size() - before;
  }
}
