package dev.tenon.ir.text;

import dev.tenon.ir.Callee;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.model.FlatLayout;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Null;
import dev.tenon.model.Storage;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads declarations into a model, and references to what they declared, types included. */
final class DeclarationParser {
  private static final int LARGEST_FLAT = 4096;

  private final Scanner in;
  private final TextModel model;
  private int classCount;

  DeclarationParser(Scanner in, TextModel model) {
    this.in = in;
    this.model = model;
  }

  /** Reads a declaration if the line starts with one's keyword. */
  boolean declaration() {
    if (in.acceptWord("class")) {
      declareClass(false);
    } else if (in.acceptWord("interface")) {
      declareClass(true);
    } else if (in.acceptWord("object")) {
      declareObject();
    } else if (in.acceptWord("field")) {
      declareField();
    } else if (in.acceptWord("flat")) {
      declareFlat();
    } else if (in.acceptWord("method")) {
      declareMethod();
    } else if (in.acceptWord("callee")) {
      String name = fresh(model.callees, "a callee's name");
      model.callees.put(name, new TextModel.TextCallee(name, in.acceptWord("throws")));
    } else {
      return false;
    }
    return true;
  }

  private String fresh(Map<String, ?> declared, String what) {
    Scanner.Mark start = in.mark();
    String name = in.name(what);
    if (declared.containsKey(name)) {
      throw start.error(Scanner.quote(name) + " is already declared");
    }
    return name;
  }

  private void declareClass(boolean isInterface) {
    Scanner.Mark start = in.mark();
    if (++classCount > IrParser.MAX_CLASSES) {
      throw start.error("a text may declare at most " + IrParser.MAX_CLASSES + " classes");
    }
    String name = fresh(model.classes, "a class's name");
    if (name.endsWith("[]") || name.contains(":") || name.contains("(")) {
      throw start.error("a declared class's name has no ':' or '(', and does not end in '[]'");
    }
    TextClass superclass = null;
    if (!isInterface) {
      superclass = in.acceptWord("extends") ? supertype(false) : model.root;
    }
    List<TextClass> interfaces = new ArrayList<>();
    if (in.acceptWord("implements")) {
      do {
        interfaces.add(supertype(true));
      } while (in.accept(","));
    }
    Set<TextClass.Flag> flags = flags(TextClass.Flag.class);
    if (isInterface) {
      flags.add(TextClass.Flag.INTERFACE);
    } else if (flags.contains(TextClass.Flag.INTERFACE)) {
      throw start.error("an interface is declared with 'interface' in place of 'class'");
    }
    model.classes.put(name, new TextClass(model, name, Storage.REF, superclass, interfaces, flags));
  }

  private TextClass supertype(boolean isInterface) {
    Scanner.Mark start = in.mark();
    TextClass type = javaClass();
    if (type.isInterface() != isInterface || type.isLeaf() || type.isArray()) {
      throw start.error(type + " cannot be " + (isInterface ? "implemented" : "extended"));
    }
    return type;
  }

  private <E extends Enum<E>> Set<E> flags(Class<E> type) {
    Set<E> flags = EnumSet.noneOf(type);
    for (E flag = in.acceptWord(type); flag != null; flag = in.acceptWord(type)) {
      flags.add(flag);
    }
    return flags;
  }

  private void declareObject() {
    in.expect("&");
    String name = fresh(model.objects, "an object's name");
    in.expect(":");
    TextClass type = javaClass();
    int length = in.acceptWord("length") ? in.intFrom(0) : -1;
    Scanner.Mark start = in.mark();
    if (type.isArray() != (length >= 0)) {
      throw start.error("an array has a length, and no other object has");
    }
    TextClass mirrored = in.acceptWord("mirrors") ? javaClass() : null;
    HeapObject object = new TextModel.TextObject(name, type, length, mirrored);
    if (mirrored != null && !mirrored.adoptMirror(object)) {
      throw start.error(mirrored + " has a mirror already");
    }
    model.objects.put(name, object);
  }

  private enum Modifier {
    STATIC,
    FINAL,
    VOLATILE,
    STABLE
  }

  private void declareField() {
    Scanner.Mark start = in.mark();
    String name = fresh(model.fields, "a field's name");
    TextClass holder = holder(name, start, "Class::name");
    in.expect(":");
    Storage storage = in.word(Storage.class);
    if (storage == Storage.VOID || storage == Storage.NARROW) {
      throw start.error("a field cannot be " + Spelling.word(storage));
    }
    JavaClass type = storage == Storage.REF ? null : model.find(Spelling.word(storage));
    if (type == null && in.accept("[")) {
      type = javaClass();
      in.expect("]");
    }
    Set<Modifier> modifiers = flags(Modifier.class);
    boolean isStatic = modifiers.contains(Modifier.STATIC);
    Object value = isStatic && in.accept("=") ? literal(Kind.of(storage)) : null;
    model.fields.put(
        name,
        new TextModel.TextField(
            holder,
            name.substring(name.indexOf("::") + 2),
            storage,
            type,
            isStatic,
            modifiers.contains(Modifier.FINAL),
            modifiers.contains(Modifier.VOLATILE),
            modifiers.contains(Modifier.STABLE),
            value));
  }

  /** A field whose class has a layout by now holds its value inline. */
  private void declareFlat() {
    Scanner.Mark start = in.mark();
    TextClass type = javaClass();
    boolean isClass = type.storage() == Storage.REF && !type.isArray();
    if (!isClass || !type.isLeaf() || model.flatLayout(type) != null) {
      throw start.error("only a final class can be flat, and only once");
    }
    if (!in.acceptWord("bytes")) {
      throw in.expected("'bytes'");
    }
    int bytes = (int) in.integer(0, LARGEST_FLAT);
    List<FlatLayout.Member> members = new ArrayList<>();
    while (in.accept(",")) {
      Scanner.Mark named = in.mark();
      JavaField field = field();
      if (field.isStatic() || !field.holder().equals(type)) {
        throw named.error("expected a field that instances of " + type + " have");
      }
      if (!in.acceptWord("at")) {
        throw in.expected("'at'");
      }
      JavaClass held = field.type();
      FlatLayout inner = held == null ? null : model.flatLayout(held);
      members.add(new FlatLayout.Member(field, in.intFrom(0), inner));
    }
    try {
      model.flat.put(type, new FlatLayout(type, bytes, members));
    } catch (IllegalArgumentException misfit) {
      throw start.error(String.valueOf(misfit.getMessage()));
    }
  }

  FlatLayout flatLayout() {
    Scanner.Mark start = in.mark();
    TextClass type = javaClass();
    FlatLayout layout = model.flatLayout(type);
    if (layout == null) {
      throw start.error(type + " is not declared flat above");
    }
    return layout;
  }

  private Object literal(Kind kind) {
    if (kind == Kind.REF && in.sees("&")) {
      return object();
    }
    Scanner.Mark start = in.mark();
    long bits = Literals.bits(in.word("a literal"), kind, start);
    return switch (kind) {
      case I32 -> Integer.valueOf((int) bits);
      case I64 -> Long.valueOf(bits);
      case F32 -> Float.valueOf(Float.intBitsToFloat((int) bits));
      case F64 -> Double.valueOf(Double.longBitsToDouble(bits));
      default -> Null.NULL;
    };
  }

  private void declareMethod() {
    Scanner.Mark start = in.mark();
    String form = "\"Class::name(descriptor)\"";
    String name = fresh(model.methods, "a method's name");
    TextClass holder = holder(name, start, form);
    int nameStart = name.indexOf("::") + 2;
    int nameEnd = name.indexOf('(', nameStart);
    if (nameEnd < 0) {
      throw start.error("expected " + form + ", in quotes");
    }
    MethodTypeDesc signature;
    try {
      signature = MethodTypeDesc.ofDescriptor(name.substring(nameEnd));
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      throw start.error(Scanner.quote(name.substring(nameEnd)) + " is no method descriptor");
    }
    Set<JavaMethod.Trait> traits = flags(JavaMethod.Trait.class);
    model.methods.put(
        name, new TextMethod(model, holder, name.substring(nameStart, nameEnd), signature, traits));
  }

  private TextClass holder(String member, Scanner.Mark at, String form) {
    int end = member.indexOf("::");
    if (end < 0) {
      throw at.error("expected " + form + ", not " + Scanner.quote(member));
    }
    return classNamed(member.substring(0, end), at);
  }

  TextClass javaClass() {
    Scanner.Mark start = in.mark();
    return classNamed(in.name("a class"), start);
  }

  private TextClass classNamed(String name, Scanner.Mark at) {
    TextClass type = model.find(name);
    if (type == null) {
      throw at.error("no class " + Scanner.quote(name) + " is declared above");
    }
    return type;
  }

  HeapObject object() {
    in.expect("&");
    return declared(model.objects, "object");
  }

  JavaField field() {
    return declared(model.fields, "field");
  }

  JavaMethod method() {
    return declared(model.methods, "method");
  }

  Callee callee() {
    return declared(model.callees, "callee");
  }

  private <T> T declared(Map<String, T> all, String what) {
    Scanner.Mark start = in.mark();
    String name = in.name("the name of a declared " + what);
    T found = all.get(name);
    if (found == null) {
      throw start.error("no " + what + " " + Scanner.quote(name) + " is declared above");
    }
    return found;
  }

  /** The kind of some value, which is never void. */
  Kind kind() {
    Scanner.Mark start = in.mark();
    Kind kind = in.word(Kind.class);
    if (kind == Kind.VOID) {
      throw start.error("no value is void");
    }
    return kind;
  }

  /** A kind, with any facts in brackets. */
  Type type() {
    Type widest = Type.of(kind());
    if (widest.kind().isFloat() || !in.accept("[")) {
      return widest;
    }
    Type type = widest.kind().isInteger() ? range(widest) : facts().withKind(widest.kind());
    in.expect("]");
    return type;
  }

  private Type range(Type widest) {
    long min = in.integer(widest.min(), widest.max());
    in.expect(",");
    return Type.range(widest.kind(), min, in.integer(min, widest.max()));
  }

  private Type facts() {
    Type.Nullness nullness = Type.Nullness.MAYBE;
    if (in.acceptWord("null")) {
      nullness = Type.Nullness.ALWAYS;
    } else if (in.acceptWord("nonnull")) {
      nullness = Type.Nullness.NEVER;
    }
    if (nullness != Type.Nullness.MAYBE && !in.accept(",")) {
      return Type.object(null, false, nullness);
    }
    boolean exact = in.acceptWord("exact");
    return Type.object(javaClass(), exact, nullness);
  }
}
