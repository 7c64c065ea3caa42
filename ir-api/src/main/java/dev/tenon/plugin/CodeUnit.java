package dev.tenon.plugin;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One function on its way through a target's passes. Each target has its own machine IR, so passes
 * hand their products to one another by type. The last product is the {@link MachineCode}.
 */
public final class CodeUnit {
  private final Function function;
  private final Machine machine;
  private final Map<Class<?>, Object> products = new HashMap<>();

  /** A unit with no products yet. */
  public CodeUnit(Function function, Machine machine) {
    this.function = function;
    this.machine = machine;
  }

  /** Runs a target's own passes with one context and no manifest, as a test would. */
  public static MachineCode compile(Target target, Function function, Context context) {
    CodeUnit unit = new CodeUnit(function, function.compilation().machine());
    for (Pass pass : target.passes()) {
      pass.run(unit, context);
    }
    return unit.code();
  }

  /** The IR, as the last phase left it. */
  public Function function() {
    return function;
  }

  /** The processor to compile for: the host's, or the lesser one that the manifest names. */
  public Machine machine() {
    return machine;
  }

  /** Leaves a product for later passes, in place of any other of that type. */
  public <T> void put(Class<T> type, T product) {
    products.put(type, product);
  }

  /** What an earlier pass left. It is a fault to ask for what none did. */
  public <T> T get(Class<T> type) {
    Object product = products.get(type);
    if (product == null) {
      throw new IllegalStateException("no pass has made a " + type.getName());
    }
    return type.cast(product);
  }

  /** What an earlier pass left, or null if none did. */
  public <T> @Nullable T find(Class<T> type) {
    return type.cast(products.get(type));
  }

  /** The code, once it is {@link Description#ENCODED}. */
  public MachineCode code() {
    return get(MachineCode.class);
  }
}
