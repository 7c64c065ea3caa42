package dev.tenon.hotspot.lowering;

import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.ir.Access;
import dev.tenon.ir.Builder;
import dev.tenon.ir.Condition;
import dev.tenon.ir.Join;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Storage;
import java.lang.reflect.Modifier;

/** Questions to a class object that is only known at run time. A primitive has no {@code Klass}. */
final class ClassQueries {
  private static final int FLAGS_OF_PRIMITIVE =
      Modifier.PUBLIC | Modifier.FINAL | Modifier.ABSTRACT;

  private final Memory memory;
  private final Builder builder;
  private final Layout layout;
  private final VmCompilation compilation;

  ClassQueries(Memory memory, VmCompilation compilation) {
    this.memory = memory;
    this.builder = memory.builder;
    this.layout = memory.layout;
    this.compilation = compilation;
  }

  /** The VM's own link leads from an interface to Object, and from an array to other arrays. */
  Value superclass(Value mirror, Type type) {
    Join answer = new Join(builder);
    Value none = builder.constant(Kind.REF, 0);
    Value klass = unlessPrimitive(mirror, none, answer);
    Value helper = field(Storage.INT, klass, "Klass::_layout_helper");
    Value root =
        builder.function().constant(Kind.REF, compilation.wellKnown("java.lang.Object").mirror());
    answer.arriveIf(builder.compare(Condition.LT, helper, 0), 0.05, root);
    answer.arriveIf(hasAny(flagsOf(klass), Modifier.INTERFACE), 0.05, none);
    Value parent = field(Storage.LONG, klass, "Klass::_super");
    answer.arriveIf(builder.compare(Condition.EQ, parent, 0), 0.2, none);
    Value handle = memory.load(Storage.LONG, parent, layout.mirror, Memory.METADATA);
    Access inside = Access.plain(Storage.REF, 0, Memory.METADATA);
    answer.arrive(memory.load(inside, handle, builder.i64(0), type));
    return answer.finishWithValue();
  }

  Value isAssignable(Value to, Value from) {
    Join answer = new Join(builder);
    answer.arriveIf(builder.compare(Condition.EQ, to, from), 0.3, builder.bool(true));
    Value wanted = unlessPrimitive(to, builder.bool(false), answer);
    Value klass = unlessPrimitive(from, builder.bool(false), answer);
    new TypeTests(memory).testKlass(klass, wanted, answer);
    return answer.finishWithValue();
  }

  Value isHidden(Value mirror) {
    Join answer = new Join(builder);
    Value klass = unlessPrimitive(mirror, builder.bool(false), answer);
    Value flags = field(Storage.BYTE, klass, "Klass::_misc_flags._flags");
    answer.arrive(hasAny(flags, layout.vm.constant("KlassFlags::_misc_is_hidden_class")));
    return answer.finishWithValue();
  }

  Value accessFlags(Value mirror) {
    Join answer = new Join(builder);
    answer.arrive(flagsOf(unlessPrimitive(mirror, builder.i32(FLAGS_OF_PRIMITIVE), answer)));
    return answer.finishWithValue();
  }

  /** The length is not read as immutable, since that load could move to where this is no array. */
  Value anyLength(Value object) {
    Join answer = new Join(builder);
    Value helper = field(Storage.INT, memory.klass(object), "Klass::_layout_helper");
    answer.arriveIf(builder.compare(Condition.GE, helper, 0), Builder.RARE, builder.i32(-1));
    answer.arrive(memory.load(Storage.INT, object, layout.arrayLength, Access.ANY));
    return answer.finishWithValue();
  }

  /** Answers for a primitive, and goes on with the {@code Klass} of any other type. */
  private Value unlessPrimitive(Value mirror, Value ifPrimitive, Join answer) {
    Value klass = memory.klassBehind(mirror);
    answer.arriveIf(builder.compare(Condition.EQ, klass, 0), 0.01, ifPrimitive);
    return klass;
  }

  private Value flagsOf(Value klass) {
    return field(Storage.CHAR, klass, "Klass::_access_flags");
  }

  private Value field(Storage storage, Value klass, String name) {
    return memory.load(storage, klass, layout.vm.offset(name), Memory.METADATA);
  }

  private Value hasAny(Value flags, long bits) {
    return builder.compare(Condition.NE, builder.op(Op.AND, flags, bits), 0);
  }
}
