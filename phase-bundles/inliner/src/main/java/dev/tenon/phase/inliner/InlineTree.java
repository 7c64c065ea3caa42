package dev.tenon.phase.inliner;

import dev.tenon.explain.CallRemark;
import dev.tenon.ir.Position;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Every call that the inliner met, under the call that it was inlined with, and its decision. */
final class InlineTree {
  /** The remark on a call that runs more seldom does not name its receivers. */
  private static final double WORTH_A_PROFILE = 0.5;

  private static final int NAMED_RECEIVERS = 4;

  /** By decision and binding. The records of all compilations share them. */
  private static final String[][] REASONS = reasons();

  private final Node root;
  private final List<Node> calls = new ArrayList<>();

  InlineTree(JavaMethod compiled) {
    root = new Node(null, null, compiled, Binding.NAMED, 1);
  }

  private static String[][] reasons() {
    String[][] reasons = new String[Decision.values().length][Binding.values().length];
    for (Decision decision : Decision.values()) {
      for (Binding binding : Binding.values()) {
        reasons[decision.ordinal()][binding.ordinal()] = decision.text().concat(binding.text());
      }
    }
    return reasons;
  }

  /** The method being compiled. */
  Node root() {
    return root;
  }

  /** All nodes but the root, each after its caller. */
  List<Node> calls() {
    return calls;
  }

  /** Adds a call whose decision is yet to come. */
  Node add(Node caller, Position position, JavaMethod target, Binding binding, double frequency) {
    Node call = new Node(caller, position, target, binding, frequency);
    calls.add(call);
    return call;
  }

  /** One target of one call. A call with two profiled receivers has a node for each. */
  static final class Node {
    private final @Nullable Node caller;
    private final @Nullable Position position;
    private final JavaMethod method;
    private final Binding binding;
    private final double frequency;
    private Decision decision = Decision.WAITING;

    private Node(
        @Nullable Node caller,
        @Nullable Position position,
        JavaMethod method,
        Binding binding,
        double frequency) {
      this.caller = caller;
      this.position = position;
      this.method = method;
      this.binding = binding;
      this.frequency = frequency;
    }

    /** Null for the root. */
    @Nullable Node caller() {
      return caller;
    }

    /** Where the call stands; null for the root. */
    @Nullable Position position() {
      return position;
    }

    JavaMethod method() {
      return method;
    }

    Binding binding() {
      return binding;
    }

    /** How often the call runs for each entry of the root. */
    double frequency() {
      return frequency;
    }

    Decision decision() {
      return decision;
    }

    void decide(Decision made) {
      decision = made;
    }

    /** How many frames lie above this one. */
    int nesting() {
      int frames = 0;
      for (Node outer = caller; outer != null; outer = outer.caller) {
        frames++;
      }
      return frames;
    }

    /** How many frames above this one count against the depth: the root's, and no free ones. */
    int depth() {
      int frames = 0;
      for (Node outer = caller; outer != null; outer = outer.caller) {
        frames += outer.decision.isFree() ? 0 : 1;
      }
      return frames;
    }

    /** How many frames above this one run the same method. */
    int recursion() {
      int frames = 0;
      for (Node outer = caller; outer != null; outer = outer.caller) {
        frames += outer.method.equals(method) ? 1 : 0;
      }
      return frames;
    }

    /** Not for the root. */
    CallRemark remark() {
      Position at = Objects.requireNonNull(position);
      String reason = REASONS[decision.ordinal()][binding.ordinal()];
      boolean unbound = decision == Decision.UNBOUND || decision == Decision.OTHER_RECEIVERS;
      if (unbound && frequency >= WORTH_A_PROFILE) {
        reason += receivers(at.method().profile().types(at.bci()));
      }
      return new CallRemark(at, method, decision.fate(), reason, frequency);
    }

    private static String receivers(Profile.@Nullable Types seen) {
      if (seen == null || seen.shares().isEmpty()) {
        return "";
      }
      StringJoiner text = new StringJoiner(", ", "; it has seen ", "");
      int named = Math.min(NAMED_RECEIVERS, seen.shares().size());
      for (Profile.Share share : seen.shares().subList(0, named)) {
        text.add(share.type().name() + " " + Math.round(100 * share.probability()) + "%");
      }
      return named < seen.shares().size() || !seen.complete()
          ? text + " and more"
          : text.toString();
    }
  }
}
