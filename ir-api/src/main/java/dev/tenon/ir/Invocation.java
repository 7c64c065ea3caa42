package dev.tenon.ir;

import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;

/**
 * A Java call.
 *
 * <p>A host may find the callee of a call that stays a call from the bytecode. So only two changes
 * to what the parser made are allowed: binding a virtual or interface call to the method that it is
 * certain to select, and nothing at all for calls through method handles.
 *
 * @param referenced the class that the bytecode names; an interface call throws if the receiver is
 *     not one
 * @param slots how many operand stack slots the bytecode pops
 */
public record Invocation(JavaMethod method, Dispatch dispatch, JavaClass referenced, int slots) {
  /** How the method to run is chosen. */
  public enum Dispatch {
    /** It is this static method. */
    STATIC,
    /** It is this instance method. */
    DIRECT,
    VIRTUAL,
    INTERFACE
  }

  /** The same call, known to select the given method. */
  public Invocation boundTo(JavaMethod target) {
    return new Invocation(target, Dispatch.DIRECT, referenced, slots);
  }
}
