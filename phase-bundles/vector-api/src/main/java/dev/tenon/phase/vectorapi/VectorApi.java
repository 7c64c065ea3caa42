package dev.tenon.phase.vectorapi;

import dev.tenon.ir.Block;
import dev.tenon.ir.CallSite;
import dev.tenon.ir.Function;
import dev.tenon.ir.Instruction;
import dev.tenon.ir.Invocation;
import dev.tenon.ir.Op;
import dev.tenon.ir.Type;
import dev.tenon.model.JavaClass;
import dev.tenon.model.JavaField;
import dev.tenon.model.JavaMethod;
import dev.tenon.plugin.CallExpander;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Phase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Builds calls of the Vector API's public methods as vector instructions between boxes.
 *
 * <pre>
 * invoke IntVector.add(a, b)   =>   vector_box (lanewise.add (vector_unbox a), (vector_unbox b))
 * </pre>
 *
 * The inliner meets a call while its loop is still being parsed, when the species of what the loop
 * carries is not known. So this phase only claims the call then, which keeps it a call, and builds
 * it when it has the whole function.
 */
@Component(service = Phase.class)
public final class VectorApi implements Phase, CallExpander {
  private static final Description DESCRIPTION =
      Description.of("vector-api", "Builds calls of the Vector API as vector instructions.")
          .requiring(Description.JAVA_LEVEL);

  @Override
  public Description description() {
    return DESCRIPTION;
  }

  @Override
  public void run(Function function, Context context) {
    List<Instruction> invokes = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at.op() == Op.INVOKE && isOfTheApi(at.attribute(Invocation.class).method())) {
          invokes.add(at);
        }
      }
    }
    if (!invokes.isEmpty()) {
      new Recognition(function, context, invokes).run();
    }
  }

  @Override
  public boolean expand(CallSite site, Context context) {
    Row row = isOfTheApi(site.method()) ? rowOf(site.method()) : null;
    if (row == null) {
      return false;
    }
    Library library = new Library(site.method().holder());
    Call.Facts types = library::formOf;
    Call call = new Call(library, row, site.method(), site::argument);
    boolean buildable = call.objection(types) == null && call.isReady(types);
    if (buildable && row.isQuery()) {
      Expansion.build(call, types, site, null);
      return true;
    }
    // The library's own code runs what is not recognised, and is quicker with its parts inlined.
    if (!buildable && isOfTheApi(site.state().position().method())) {
      return false;
    }
    Form result = call.result(types);
    Instruction invoke = site.invoke();
    if (result != null && result.isInitialized()) {
      invoke.setType(Type.exactly(result.type()));
    }
    return true;
  }

  /** Inlining spares the boxes of vectors, and makes species and operators constants. */
  @Override
  public boolean favours(JavaMethod callee) {
    return !isOfTheApi(callee)
        && (callee.descriptor().contains("Ljdk/incubator/vector/")
            || isRecordOfVectors(callee.holder()));
  }

  private static boolean isRecordOfVectors(JavaClass holder) {
    for (JavaField field : holder.recordFields()) {
      JavaClass type = field.type();
      if (type != null && type.name().startsWith(Names.PACKAGE)) {
        return true;
      }
    }
    return false;
  }

  static boolean isOfTheApi(JavaMethod method) {
    return method.holder().name().startsWith(Names.PACKAGE);
  }

  static @Nullable Row rowOf(JavaMethod method) {
    boolean isStatic = method.is(JavaMethod.Trait.STATIC);
    return Table.find(method.holder().name(), method.name(), method.descriptor(), isStatic);
  }
}
