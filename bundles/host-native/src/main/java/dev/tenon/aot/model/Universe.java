package dev.tenon.aot.model;

import dev.tenon.model.JavaMethod;
import dev.tenon.model.Null;
import dev.tenon.model.Storage;
import dev.tenon.platform.AheadOfTimeHost.Root;
import dev.tenon.platform.Survey;
import dev.tenon.plugin.Declined;
import java.lang.constant.ClassDesc;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The classes and the constant objects of one program. */
public final class Universe {
  final Internals internals = new Internals();
  final ProgramLoader loader;
  final Originals originals;
  private final Map<Class<?>, FileClass> classes = new HashMap<>();
  private final IdentityHashMap<Object, ConstantObject> constants = new IdentityHashMap<>();
  private final Map<FileClass, ConstantObject> standIns = new HashMap<>();

  /**
   * Loads nothing yet.
   *
   * @param vectorBits the width of the target's widest vectors; zero if it has none
   */
  public Universe(Survey.ClassFiles files, int vectorBits) {
    loader = new ProgramLoader(files, internals, vectorBits);
    originals = new Originals(internals, files);
  }

  /**
   * A method that is to be compiled, whose class is then initialized.
   *
   * @throws Declined if it is no static method with bytecode, or its class is unusable
   */
  public FileMethod root(Root root) {
    String where = root.className() + "::" + root.name() + root.descriptor();
    try {
      FileClass holder = load(root.className());
      FileMethod method = holder.declared(root.name(), root.descriptor());
      if (method == null) {
        throw new Unavailable("the JDK has a class of that name, which has no such method");
      }
      where = method.codeSize() == 0 ? where : method.sourceLine(0) + ": " + where;
      if (!method.is(JavaMethod.Trait.STATIC) || method.codeSize() == 0) {
        throw new Unavailable("C can only call a static method that has bytecode");
      }
      holder.initialize();
      return method;
    } catch (Unavailable unavailable) {
      throw Declined.explained("unusable root", where + ": " + unavailable.reason());
    }
  }

  public FileClass of(Class<?> type) {
    return classes.computeIfAbsent(type, _ -> new FileClass(this, type));
  }

  /** A primitive type or a class of the JDK. */
  public FileClass wellKnown(String name) {
    Class<?> primitive = Class.forPrimitiveName(name);
    try {
      return primitive == null ? load(name) : of(primitive);
    } catch (Unavailable unavailable) {
      throw new IllegalArgumentException(unavailable.reason(), unavailable);
    }
  }

  /** The one object that stands for all exceptions of a class. */
  public ConstantObject standIn(FileClass exception) {
    return standIns.computeIfAbsent(
        exception, _ -> new ConstantObject(this, new Object(), exception, exception.name()));
  }

  FileClass load(ClassDesc type) throws Unavailable {
    if (type.isArray()) {
      return load(type.componentType()).array();
    }
    String descriptor = type.descriptorString();
    return type.isPrimitive()
        ? wellKnown(type.displayName())
        : load(descriptor.substring(1, descriptor.length() - 1).replace('/', '.'));
  }

  FileClass load(String name) throws Unavailable {
    try {
      return of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException missing) {
      throw new Unavailable("the class " + name + " is not on the class path");
    } catch (LinkageError | SecurityException broken) {
      throw new Unavailable("the class " + name + " cannot be loaded: " + broken);
    }
  }

  @Nullable FileClass loadOrNull(ClassDesc type) {
    try {
      return load(type);
    } catch (Unavailable unavailable) {
      return null;
    }
  }

  ConstantObject constant(Object object) {
    String symbol = "constant." + constants.size();
    return constants.computeIfAbsent(
        object, _ -> new ConstantObject(this, object, of(object.getClass()), symbol));
  }

  /** The literal for what reflection has read from such storage. */
  Object literal(@Nullable Object value, Storage storage) {
    if (value == null) {
      return Null.NULL;
    }
    return switch (storage) {
      case REF -> constant(value);
      case BOOLEAN -> (Boolean) value ? 1 : 0;
      case CHAR -> (int) (Character) value;
      case BYTE, SHORT -> ((Number) value).intValue();
      default -> value;
    };
  }
}
