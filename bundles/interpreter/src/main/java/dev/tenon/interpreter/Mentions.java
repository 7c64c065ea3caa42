package dev.tenon.interpreter;

import dev.tenon.ir.Block;
import dev.tenon.ir.Constant;
import dev.tenon.ir.FlatAccess;
import dev.tenon.ir.FrameState;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.ir.VirtualObject;
import dev.tenon.model.ArrayProperty;
import dev.tenon.model.HeapObject;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Compilation;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The classes, objects and numbers that a function names or implies, in the order of its text. */
final class Mentions {
  final Set<JavaClass> classes = new LinkedHashSet<>();
  final Set<HeapObject> objects = new LinkedHashSet<>();
  final Set<Datum> numbers = new LinkedHashSet<>();

  /** The classes of the Vector API, each with the kind of its lanes. */
  final Map<JavaClass, Kind> vectorClasses = new LinkedHashMap<>();

  boolean accessesVectors;

  private final Compilation compilation;

  Mentions(Function function) {
    compilation = function.compilation();
    add(compilation.wellKnown("java.lang.Object"));
    for (Block block : function.blocks()) {
      for (int i = 0; i < block.parameterCount(); i++) {
        add(block.parameter(i).type().bound());
      }
      for (Instruction at = block.first(); at != null; at = at.next()) {
        add(at.type().bound());
        addImplied(at);
        addVectorClasses(at);
        accessesVectors |= at.op().isVectorAccess() || at.attribute() instanceof FlatAccess;
        addConstants(at.operands());
        for (int i = 0; i < at.edgeCount(); i++) {
          addConstants(at.edge(i).arguments());
        }
      }
    }
  }

  private void add(@Nullable JavaClass type) {
    for (JavaClass part = type; part != null; part = part.component()) {
      classes.add(part);
    }
  }

  private void addImplied(Instruction at) {
    switch (at.attribute()) {
      case JavaClass type when at.is(Op.CLASS_ID) -> addClassWords(type, at.kind());
      case JavaClass type -> add(type);
      case FlatAccess access -> add(access.layout().type().array());
      case JavaField field -> add(field.holder());
      case Invocation call -> add(call.method().holder());
      case Storage storage -> addArrayOf(storage);
      case null, default -> {
        if (at.is(Op.IS_INSTANCE)) {
          add(compilation.wellKnown("java.lang.Class"));
        }
        if (at.is(Op.ARRAY_LENGTH) || at.is(Op.ARRAY_COPY)) {
          addArrayOf(Storage.INT);
        }
        if (at.is(Op.CAN_STORE) || at.is(Op.ARRAY_COPY)) {
          addArrayOf(Storage.REF);
        }
      }
    }
  }

  private void addClassWords(JavaClass type, Kind kind) {
    add(type);
    long id = compilation.layouts().classId(type);
    numbers.add(Datum.of(kind, id));
    for (ArrayProperty property : ArrayProperty.values()) {
      numbers.add(Datum.of(kind, id | compilation.layouts().bits(property)));
    }
  }

  private void addVectorClasses(Instruction at) {
    if (at.is(Op.VECTOR_BOX) || at.is(Op.VECTOR_UNBOX)) {
      Value lanes = at.is(Op.VECTOR_BOX) ? at.operand(0) : at;
      vectorClasses.put(at.attribute(JavaClass.class), lanes.kind());
    }
    for (FrameState frame = at.state(); frame != null; frame = frame.caller()) {
      for (VirtualObject object : frame.described()) {
        if (object.form() != null) {
          vectorClasses.put(object.type(), object.vectorKind());
        }
      }
    }
  }

  private void addArrayOf(Storage storage) {
    boolean references = Kind.of(storage).isReference();
    String element = references ? "java.lang.Object" : storage.name().toLowerCase(Locale.ROOT);
    add(compilation.wellKnown(element).array());
  }

  private void addConstants(Value[] values) {
    for (Value value : values) {
      if (value instanceof Constant constant) {
        HeapObject object = constant.object();
        if (object != null) {
          objects.add(object);
          add(object.mirrored());
        } else if (!constant.kind().isReference()) {
          numbers.add(Datum.of(constant.kind(), constant.bits()));
        }
      }
    }
  }
}
