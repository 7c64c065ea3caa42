package dev.tenon.phase.inliner;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.Value;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.phase.inliner.InlineTree.Node;
import dev.tenon.plugin.CallExpander;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Context.Service;
import dev.tenon.plugin.Frontend;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The inlining of one function: it carries out what the policy decides.
 *
 * <p>The root's own calls are instructions already, and are taken hottest first. The calls of an
 * inlined body arrive from the frontend while it parses that body. Calls that are told to wait are
 * built as invokes, and taken up again when all others are done.
 */
final class Inlining {
  private record Waiting(Instruction invoke, Node call, double benefit)
      implements Comparable<Waiting> {
    @Override
    public int compareTo(Waiting other) {
      int order = Double.compare(other.benefit, benefit);
      return order != 0 ? order : Integer.compare(invoke.id(), other.invoke.id());
    }
  }

  private final Function function;
  private final Builder builder;
  private final List<Service<CallExpander>> expanders;
  private final @Nullable Service<Frontend> frontend;
  private final InlineTree tree;
  private final RootCalls rootCalls;
  private final Policy policy;
  private final HandleLinker linker = new HandleLinker();
  private final PriorityQueue<Waiting> queue = new PriorityQueue<>();

  /** The invokes, by id, that an inlined body which never returns has cut off. */
  private final BitSet cutOff = new BitSet();

  Inlining(Function function, Context context, Limits limits) {
    JavaMethod root = function.compilation().method();
    List<Service<Frontend>> frontends = context.services(Frontend.class);
    this.function = function;
    this.builder = new Builder(function);
    this.expanders = context.services(CallExpander.class);
    this.frontend = frontends.isEmpty() ? null : frontends.getFirst();
    this.tree = new InlineTree(root);
    this.rootCalls = new RootCalls(function, builder, context.stress());
    this.policy = new Policy(limits, root, function.valueCount(), rootCalls.hottest());
  }

  InlineTree run() {
    for (RootCalls.Call call = rootCalls.next(); call != null; call = rootCalls.next()) {
      if (!cutOff.get(call.invoke().id())) {
        rebuild(call.invoke(), call.frequency(), site -> offerFrom(tree.root(), site));
      }
    }
    for (Waiting waiting = queue.poll(); waiting != null; waiting = queue.poll()) {
      resume(waiting.invoke(), waiting.call());
    }
    linker.restoreCalls(builder);
    return tree;
  }

  private void resume(Instruction invoke, Node call) {
    if (cutOff.get(invoke.id())) {
      call.decide(Decision.UNREACHABLE);
    } else {
      call.decide(policy.decideWaiting(call, function.valueCount()));
      if (call.decision().inlines()) {
        rebuild(invoke, call.frequency(), site -> inline(site, call));
      }
    }
  }

  private void rebuild(Instruction invoke, double frequency, Predicate<CallSite> expansion) {
    if (CallSite.rebuild(invoke, builder, frequency, expansion) && !builder.isReachable()) {
      cutOff.set(0, function.valueCount());
      for (Block block : function.blocks()) {
        for (Instruction each = block.first(); each != null; each = each.next()) {
          cutOff.clear(each.id());
        }
      }
    }
  }

  /** Takes a call as the bytecode has it. Like all offers, it builds it or says false. */
  private boolean offerFrom(Node caller, CallSite site) {
    if (site.frequency() >= caller.frequency() || !Policy.isAdapter(caller.method())) {
      return offer(caller, site, Binding.NAMED);
    }
    // An adapter's profile tells of other handles too, so it must not make this one look cold.
    CallSite warmed =
        new CallSite(
            site.builder(),
            site.invocation(),
            site.arguments(),
            site.resultType(),
            site.state(),
            site.handler(),
            caller.frequency());
    boolean built = offer(caller, warmed, Binding.NAMED);
    if (built) {
      passResult(warmed, site);
    }
    return built;
  }

  private boolean offer(Node caller, CallSite site, Binding binding) {
    for (int i = 0; i < expanders.size(); i++) {
      if (expanders.get(i).provider().expand(site, expanders.get(i).context())) {
        record(caller, site, binding).decide(Decision.EXPANDED);
        return true;
      }
    }
    if (HandleLinker.takes(site.method())) {
      CallSite linked = linker.link(site);
      if (linked == null) {
        record(caller, site, binding).decide(Decision.UNLINKED);
        return false;
      }
      buildVariant(caller, linked, Binding.HANDLE, site);
      return true;
    }
    return switch (site.invocation().dispatch()) {
      case STATIC, DIRECT -> offerBound(record(caller, site, binding), site);
      case VIRTUAL, INTERFACE -> offerUnbound(caller, site, binding);
    };
  }

  private boolean offerUnbound(Node caller, CallSite site, Binding binding) {
    Binder.Sink sink =
        new Binder.Sink() {
          @Override
          public void build(CallSite bound, Binding how) {
            buildVariant(caller, bound, how, site);
          }

          @Override
          public void leave(double share) {
            tree.add(
                    caller,
                    site.state().position(),
                    site.method(),
                    binding,
                    site.frequency() * share)
                .decide(Decision.OTHER_RECEIVERS);
          }
        };
    if (new Binder(site, sink)
        .bind(!policy.isCold(site.frequency()), policy.isHot(site.frequency()))) {
      return true;
    }
    record(caller, site, binding).decide(Decision.UNBOUND);
    return false;
  }

  private boolean offerBound(Node call, CallSite site) {
    call.decide(policy.decide(call, function.valueCount(), meritOf(site)));
    if (call.decision() == Decision.WAITING) {
      queue.add(new Waiting(site.invoke(), call, Policy.benefit(call)));
      return true;
    }
    return call.decision().inlines() && inline(site, call);
  }

  private Policy.Merit meritOf(CallSite site) {
    JavaMethod callee = site.method();
    if (isFavoured(callee)) {
      return Policy.Merit.FAVOURED;
    }
    Policy.Merit merit = Policy.Merit.NONE;
    if (policy.isLarge(callee)) {
      int first = callee.is(JavaMethod.Trait.STATIC) ? 0 : 1;
      for (int i = first; i < callee.parameters().size(); i++) {
        Policy.Merit more = meritOf(site.argument(i), callee.parameterType(i));
        merit = more.compareTo(merit) > 0 ? more : merit;
      }
    }
    return merit;
  }

  private static Policy.Merit meritOf(Value argument, @Nullable JavaClass declared) {
    if (declared == null || argument.kind() != Kind.REF) {
      return Policy.Merit.NONE;
    }
    if (declared.isInterface() && NewObjects.isNewOrConstant(argument)) {
      return Policy.Merit.CALLS_BACK;
    }
    boolean general = declared.isInterface() || declared.superclass() == null;
    return argument.unrefined().is(Op.NEW) || (general && argument.type().exact())
        ? Policy.Merit.KNOWS_MORE
        : Policy.Merit.NONE;
  }

  private boolean isFavoured(JavaMethod callee) {
    for (int i = 0; i < expanders.size(); i++) {
      if (expanders.get(i).provider().favours(callee)) {
        return true;
      }
    }
    return false;
  }

  private boolean inline(CallSite site, Node call) {
    if (frontend == null || !frontend.provider().canInline(call.method())) {
      call.decide(Decision.UNPARSABLE);
      return false;
    }
    policy.charge(call);
    frontend.provider().inline(site, inner -> offerFrom(call, inner), frontend.context());
    return true;
  }

  /** Ends the current path of a site with a more definite form of its call. */
  private void buildVariant(Node caller, CallSite variant, Binding binding, CallSite site) {
    if (!offer(caller, variant, binding)) {
      variant.invoke();
    }
    passResult(variant, site);
  }

  private static void passResult(CallSite variant, CallSite site) {
    Value result = variant.finish();
    if (site.builder().isReachable()) {
      site.returns(result);
    }
  }

  private Node record(Node caller, CallSite site, Binding binding) {
    return tree.add(caller, site.state().position(), site.method(), binding, site.frequency());
  }
}
