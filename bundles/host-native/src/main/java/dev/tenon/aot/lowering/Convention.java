package dev.tenon.aot.lowering;

import dev.tenon.ir.Parameter;
import dev.tenon.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one function is entered and left. */
interface Convention {
  /**
   * Gives the function its new parameters and result, and builds what the old parameters become.
   *
   * @param old the method's parameters, which the caller then removes
   */
  void enter(List<Parameter> old, Exits exits);

  /** The {@link CallRecord} for the calls that it makes. It is asked only if there are any. */
  CallRecord callRecord();

  /**
   * Hands the method's result over, while the function's memory is still there.
   *
   * @param result null for a void method
   * @return what the function is then to return, if anything
   */
  @Nullable Value deliver(@Nullable Value result, Exits exits);

  /** Ends the block with a return that reports an error code. */
  void fail(Value code);
}
