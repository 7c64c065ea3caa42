package dev.tenon.phase.inliner;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.ir.Position;
import dev.tenon.ir.Trap;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.ir.verify.Verifier;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.CallExpander;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Frontend;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Target;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One compilation of scripted methods, with the frontend and the context that it needs. */
final class FakeHost implements Compilation, Context, Frontend {
  final FakeClass object = new FakeClass("java.lang.Object", false);
  final FakeClass app = type("App", object);
  final FakeMethod root = app.function("root", 10);
  final Map<String, Object> options = new HashMap<>();
  final Set<Trap.Reason> failed = EnumSet.noneOf(Trap.Reason.class);
  final List<CallExpander> expanders = new ArrayList<>();
  final List<String> remarks = new ArrayList<>();
  Type argument = Type.NON_NULL;

  private final Function function = new Function(this);

  static FakeClass type(String name, FakeClass... supertypes) {
    return new FakeClass(name, false, supertypes);
  }

  /** Builds the root from a script. */
  Function parse(FakeMethod.Body body) {
    Builder builder = new Builder(function).at(function.entry());
    root.body = body;
    Value result =
        body.build(new FakeFrame(builder, root, function.entry().addParameter(argument)));
    builder.exit(Op.RETURN, Objects.requireNonNull(result));
    return function;
  }

  /** Builds the root, inlines, verifies, and gives each call as {@code Class.method DECISION}. */
  List<String> decisions(FakeMethod.Body body) {
    InlineTree tree = new Inlining(parse(body), this, Limits.of(this)).run();
    Verifier.verify(function, Set.of(Description.PARSED, Description.JAVA_LEVEL));
    return tree.calls().stream().map(call -> name(call.method()) + " " + call.decision()).toList();
  }

  List<Instruction> all(Op op) {
    List<Instruction> found = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction each = block.first(); each != null; each = each.next()) {
        if (each.op() == op) {
          found.add(each);
        }
      }
    }
    return found;
  }

  /** The calls that are left, as {@code DISPATCH Class.method}. */
  List<String> invokes() {
    return all(Op.INVOKE).stream()
        .map(invoke -> invoke.attribute(Invocation.class))
        .map(call -> call.dispatch() + " " + name(call.method()))
        .toList();
  }

  List<Trap.Reason> guards() {
    return all(Op.GUARD).stream().map(guard -> guard.attribute(Trap.class).reason()).toList();
  }

  private static String name(JavaMethod method) {
    String holder = method.holder().name();
    return holder.substring(holder.lastIndexOf('.') + 1) + "." + method.name();
  }

  @Override
  public boolean canInline(JavaMethod method) {
    return ((FakeMethod) method).parsable;
  }

  @Override
  public void inline(CallSite site, Predicate<CallSite> calls, Context context) {
    Value result = ((FakeMethod) site.method()).body.build(new FakeFrame(site, calls));
    if (site.builder().isReachable()) {
      site.returns(result);
    }
  }

  @Override
  public <T> T option(Option<T> option) {
    return option.type().cast(options.getOrDefault(option.name(), option.defaultValue()));
  }

  @Override
  public <T> List<Service<T>> services(Class<T> role) {
    List<?> providers = role == Frontend.class ? List.of(this) : expanders;
    return providers.stream().map(each -> new Service<T>(role.cast(each), this)).toList();
  }

  @Override
  public Target target() {
    throw new UnsupportedOperationException("inlining does not depend on the target");
  }

  @Override
  public Linkage linkage() {
    throw new UnsupportedOperationException("inlining does not depend on the linkage");
  }

  @Override
  public boolean verifying() {
    return true;
  }

  @Override
  public boolean remarking() {
    return true;
  }

  @Override
  public void remark(@Nullable Position position, String message) {
    remarks.add(position + " " + message);
  }

  @Override
  public JavaMethod method() {
    return root;
  }

  @Override
  public int entryBci() {
    return METHOD_ENTRY;
  }

  @Override
  public int id() {
    return 1;
  }

  @Override
  public Machine machine() {
    return new Machine("x86-64", Set.of());
  }

  @Override
  public JavaClass wellKnown(String name) {
    return name.equals(object.name()) ? object : type(name, object);
  }

  @Override
  public boolean maySpeculate(Trap trap) {
    return !failed.contains(trap.reason());
  }

  @Override
  public void include(JavaMethod method) {
    // No code is installed that could depend on it.
  }

  @Override
  public int bytecodes() {
    return root.codeSize();
  }

  @Override
  public Object install(MachineCode code) {
    throw new UnsupportedOperationException("the tests end with the IR");
  }
}
