package dev.tenon.phase.values;

import dev.tenon.ir.Box;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;

/** Builds {@code Integer.valueOf} and its siblings as one {@link Op#BOX}. */
final class Boxing {
  /** A call that runs less often for each entry stays a call, which is shorter. */
  private static final double LEAST_FREQUENCY = 0.004;

  private Boxing() {}

  static boolean expand(CallSite site, Context context) {
    JavaMethod method = site.method();
    Box box = method.name().equals("valueOf") ? Box.of(method.holder()) : null;
    Builder builder = site.builder();
    Compilation compilation = builder.function().compilation();
    if (box == null
        || method.parameters().size() != 1
        || method.parameters().getFirst() == Storage.REF
        || site.frequency() < LEAST_FREQUENCY
        || !context.option(Limits.BOXES)
        || compilation.showsLocals()
        || box.cache(compilation) == null) {
      return false;
    }
    JavaClass type = method.holder();
    Value number = narrow(builder, site.argument(0), method.parameters().getFirst());
    site.returns(builder.append(Op.BOX, Type.exactly(type), type, site.state(), number));
    return true;
  }

  /** What a load gives after the value was put into such storage. */
  static Value narrow(Builder builder, Value value, Storage storage) {
    return switch (storage) {
      case BOOLEAN -> builder.op(Op.AND, value, 0xff);
      case BYTE -> builder.op(Op.SEXT8, value);
      case SHORT -> builder.op(Op.SEXT16, value);
      case CHAR -> builder.op(Op.AND, value, Character.MAX_VALUE);
      default -> value;
    };
  }
}
