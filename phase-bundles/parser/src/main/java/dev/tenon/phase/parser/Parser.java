package dev.tenon.phase.parser;

import dev.tenon.ir.Block;
import dev.tenon.ir.Builder;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Type;
import dev.tenon.ir.Value;
import dev.tenon.model.Bytecode;
import dev.tenon.model.JavaMethod;
import dev.tenon.model.Storage;
import dev.tenon.phase.parser.flow.FlowGraph;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Frontend;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Phase;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Builds the IR of the method being compiled, and of each method that an inliner asks for. */
@Component(service = Phase.class)
public final class Parser implements Phase, Frontend {
  private static final Description DESCRIPTION =
      Description.of("parser", "Turns bytecode into IR.")
          .withOptions(CountOptions.COUNT, CountOptions.RECOMPILE_AFTER)
          .requiring(Description.EMPTY)
          .providing(Description.PARSED, Description.JAVA_LEVEL)
          .breaking(Description.EMPTY);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public @Nullable Objection objection(Option.Values options, Host host) {
    return CountOptions.objection(options, host);
  }

  @Override
  public void run(Function function, Context context) {
    Compilation compilation = function.compilation();
    Builder builder = new Builder(function).at(function.entry());
    Parse parse =
        new Parse(builder, compilation.method(), compilation.entryBci(), null, null, context);
    if (compilation.entryBci() == Compilation.METHOD_ENTRY) {
      Boundary.enter(parse, parameters(compilation.method(), function.entry()));
    } else {
      Replacement.enter(parse, function.entry().addParameter(Type.I64));
    }
    Walk.run(parse);
  }

  @Override
  public boolean canInline(JavaMethod method) {
    Bytecode bytecode = method.bytecode();
    return bytecode != null && FlowGraph.isPossible(method, bytecode);
  }

  @Override
  public void inline(CallSite site, Predicate<CallSite> calls, Context context) {
    Parse parse =
        new Parse(site.builder(), site.method(), Compilation.METHOD_ENTRY, site, calls, context);
    parse.counting.inlined(site);
    parse.compilation.include(site.method());
    parse.odds.estimateTrips(parse.graph.order());
    Boundary.enter(parse, site.arguments());
    Walk.run(parse);
  }

  /** Nothing makes a caller narrow a boolean, byte, char or short, so those are any int. */
  private static Value[] parameters(JavaMethod method, Block entry) {
    Value[] values = new Value[method.parameters().size()];
    for (int i = 0; i < values.length; i++) {
      Storage storage = method.parameters().get(i);
      Type type =
          storage == Storage.REF
              ? Type.declared(storage, method.parameterType(i))
              : Type.of(Kind.of(storage));
      boolean receiver = i == 0 && !method.is(JavaMethod.Trait.STATIC);
      boolean present = receiver || entry.function().compilation().isNeverNull(i);
      values[i] = entry.addParameter(present ? type.withNullness(Type.Nullness.NEVER) : type);
    }
    return values;
  }
}
