package dev.tenon.hotspot.vm;

import dev.tenon.code.Location;
import dev.tenon.hotspot.model.VmObject;
import dev.tenon.ir.Constant;
import dev.tenon.ir.Kind;
import dev.tenon.plugin.Declined;
import java.util.Objects;
import jdk.vm.ci.code.Architecture;
import jdk.vm.ci.code.Register;
import jdk.vm.ci.code.StackSlot;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.JavaValue;
import jdk.vm.ci.meta.PlatformKind;
import jdk.vm.ci.meta.ValueKind;

/** Says in JVMCI's terms where a value is. */
public final class Locations {
  /** JVMCI wants a compiler's own subclass, and reads only the platform kind. */
  private static final class Width extends ValueKind<Width> {
    Width(PlatformKind kind) {
      super(kind);
    }

    @Override
    public Width changeType(PlatformKind kind) {
      return new Width(kind);
    }
  }

  private static final int MOST_REGISTERS = 32;

  private final Register[] general = new Register[MOST_REGISTERS];
  private final Register[] floating = new Register[MOST_REGISTERS];
  private final Width[] widths = new Width[Kind.values().length];

  /**
   * HotSpot learns the lanes from the object's class. It only has to be told that there are any.
   */
  private final Width anyVector;

  /** If the code is foreign, one of this machine's registers stands in for all that it lacks. */
  Locations(Architecture architecture, boolean foreign) {
    for (Kind kind : Kind.values()) {
      JavaKind stored = kind == Kind.NARROW ? JavaKind.Int : javaKind(kind);
      if (stored != JavaKind.Illegal) {
        widths[kind.ordinal()] = new Width(architecture.getPlatformKind(stored));
      }
    }
    PlatformKind doubles = architecture.getPlatformKind(JavaKind.Double);
    PlatformKind vectors = doubles;
    for (Register register : architecture.getAvailableValueRegisters()) {
      if (architecture.canStoreValue(register.getRegisterCategory(), doubles)) {
        floating[register.encoding] = register;
        vectors = architecture.getLargestStorableKind(register.getRegisterCategory());
      } else if (register.mayContainReference() && general[register.encoding] == null) {
        general[register.encoding] = register;
      }
    }
    anyVector = new Width(vectors);
    for (int i = 0; foreign && i < MOST_REGISTERS; i++) {
      general[i] = Objects.requireNonNullElse(general[i], general[0]);
      floating[i] = Objects.requireNonNullElse(floating[i], floating[0]);
    }
  }

  /** The kind of an interpreter's slot that holds such a value. */
  static JavaKind javaKind(Kind kind) {
    return switch (kind) {
      case I32 -> JavaKind.Int;
      case I64 -> JavaKind.Long;
      case F32 -> JavaKind.Float;
      case F64 -> JavaKind.Double;
      case REF, NARROW -> JavaKind.Object;
      default -> JavaKind.Illegal;
    };
  }

  JavaValue value(Location location, Kind kind) {
    if (location instanceof Location.Register register) {
      return register(register).asValue(widths[kind.ordinal()]);
    }
    return location instanceof Location.Stack stack
        ? slot(stack.offset(), kind)
        : constant(((Location.Known) location).constant());
  }

  /** The place of a whole vector. Throws {@link Declined} if HotSpot could not find it there. */
  JavaValue vector(Location location) {
    return location instanceof Location.Register register
        ? register(register).asValue(anyVector)
        : vectorInFrame(((Location.Stack) location).offset());
  }

  /** The same for a vector at this distance from the stack pointer. */
  JavaValue vectorInFrame(int offset) {
    if (offset > Short.MAX_VALUE) {
      throw new Declined(Declined.CODE_TOO_LARGE, false); // It would be taken for a reference.
    }
    return StackSlot.get(anyVector, offset, false);
  }

  public StackSlot slot(int offset, Kind kind) {
    return StackSlot.get(widths[kind.ordinal()], offset, false);
  }

  /** A location as a reference map names it. */
  jdk.vm.ci.code.Location root(Location location) {
    return location instanceof Location.Register register
        ? jdk.vm.ci.code.Location.register(register(register))
        : jdk.vm.ci.code.Location.stack(((Location.Stack) location).offset());
  }

  private Register register(Location.Register register) {
    return (register.isFloat() ? floating : general)[register.number()];
  }

  static JavaConstant constant(Constant constant) {
    return switch (constant.kind()) {
      case I64 -> JavaConstant.forLong(constant.bits());
      case F32 -> JavaConstant.forFloat(constant.asFloat());
      case F64 -> JavaConstant.forDouble(constant.asDouble());
      case REF, NARROW ->
          constant.object() instanceof VmObject object
              ? object.constant()
              : JavaConstant.NULL_POINTER;
      default -> JavaConstant.forInt(constant.asInt());
    };
  }
}
