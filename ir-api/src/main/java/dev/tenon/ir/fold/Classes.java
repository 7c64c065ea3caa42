package dev.tenon.ir.fold;

import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.Storage;

/** What the class hierarchy says about references of given types. */
final class Classes {
  private Classes() {}

  /** The type of {@code instanceof} on a value of this type. */
  static Type instanceOf(Type type, JavaClass tested) {
    if (type.isNull() || excludes(type, tested)) {
      return Inference.truth(false);
    }
    return type.isNonNull() && ensures(type, tested) ? Inference.truth(true) : Type.I1;
  }

  /** Whether every object of the type is an instance of the class. */
  static boolean ensures(Type type, JavaClass tested) {
    JavaClass bound = type.bound();
    return (bound != null && bound.isSubtypeOf(tested)) || isObject(tested);
  }

  /** Whether no object of the type is an instance of the class. */
  static boolean excludes(Type type, JavaClass tested) {
    JavaClass bound = type.bound();
    if (bound == null || bound.isSubtypeOf(tested)) {
      return false;
    }
    if (type.exact()) {
      return true;
    }
    // Without interfaces, the hierarchy is a tree.
    return !tested.isSubtypeOf(bound)
        && (tested.isLeaf() || (!hasInterfaceElement(bound) && !hasInterfaceElement(tested)));
  }

  /** Whether references of the two types can be equal. */
  static boolean mayBeSame(Type left, Type right) {
    if (!left.isNonNull() && !right.isNonNull()) {
      return true;
    }
    if (left.isNull() || right.isNull()) {
      return false;
    }
    JavaClass leftBound = left.bound();
    JavaClass rightBound = right.bound();
    return leftBound == null
        || rightBound == null
        || !(excludes(left, rightBound) || excludes(right, leftBound));
  }

  private static boolean isObject(JavaClass type) {
    return type.storage() == Storage.REF && !type.isInterface() && type.superclass() == null;
  }

  private static boolean hasInterfaceElement(JavaClass type) {
    JavaClass element = type;
    for (JavaClass inner = type; inner != null; inner = inner.component()) {
      element = inner;
    }
    return element.isInterface();
  }
}
