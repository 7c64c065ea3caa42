package dev.tenon.interpreter;

import dev.tenon.ir.Op;
import dev.tenon.model.JavaClass;

/** Questions about classes. */
final class ClassOps {
  /** A class that is not initialized at the start gets so within this many epochs. */
  private static final int MOST_EPOCHS = 3;

  private ClassOps() {}

  static void define(Rules rules) {
    rules.gives(Op.INSTANCE_OF, step -> isInstance(ExactClass.of(tested(step)), step.operand(0)));
    rules.gives(Op.IS_INSTANCE, step -> isInstance(mirrored(step.object(0)), step.operand(1)));
    rules.gives(Op.HAS_CLASS, step -> Datum.truth(step.object(0).type().is(tested(step))));
    rules.gives(Op.CLASS_OF, step -> Datum.reference(step.world().mirror(step.object(0).type())));
    rules.gives(Op.IS_INITIALIZED, ClassOps::isInitialized);
  }

  private static JavaClass tested(Step step) {
    return step.attribute(JavaClass.class);
  }

  private static ExactClass mirrored(Instance mirror) {
    ExactClass type = mirror.mirrored();
    if (type == null) {
      throw Stop.undefined("the object stands for no class");
    }
    return type;
  }

  private static Datum isInstance(ExactClass type, Datum value) {
    Instance object = value.object();
    return Datum.truth(object != null && type.accepts(object.type()));
  }

  private static Datum isInitialized(Step step) {
    JavaClass type = tested(step);
    int since = step.heap().dice("initialization of " + type.name()).nextInt(MOST_EPOCHS);
    return Datum.truth(type.isInitialized() || step.heap().epoch() >= since);
  }
}
