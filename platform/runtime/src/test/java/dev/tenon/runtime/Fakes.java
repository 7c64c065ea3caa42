package dev.tenon.runtime;

import dev.tenon.code.MachineCode;
import dev.tenon.ir.Function;
import dev.tenon.ir.Kind;
import dev.tenon.ir.Op;
import dev.tenon.ir.text.IrParser;
import dev.tenon.model.JavaMethod;
import dev.tenon.platform.JitHost;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Context;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.plugin.ValueLayouts;
import dev.tenon.runtime.manifest.Manifest;
import dev.tenon.runtime.manifest.ManifestReader;
import dev.tenon.runtime.pipeline.Catalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Plug-ins for a machine called "toy" in a VM called "vm". */
public final class Fakes {
  public static final Machine MACHINE = new Machine("toy", Set.of());
  public static final MachineCode CODE =
      new MachineCode(new byte[] {0x12, (byte) 0xab}, 16, List.of(), Map.of());

  private Fakes() {}

  public record FakePhase(Description description, BiConsumer<Function, Context> body)
      implements Phase {
    @Override
    public void run(Function function, Context context) {
      body.accept(function, context);
    }
  }

  public record FakeTarget(Description description) implements Target {
    @Override
    public boolean supports(Op op, Kind kind, Machine machine) {
      return true;
    }

    @Override
    public List<Pass> passes() {
      return List.of(
          Pass.of(
              Description.of("encoding", "Makes the code.").providing(Description.ENCODED),
              (unit, _) -> unit.put(MachineCode.class, CODE)));
    }
  }

  public record FakeLinkage(String host, String architecture) implements Linkage {}

  /** Its requests are compilations already. */
  public record FakeHost(Set<String> requires) implements JitHost {
    @Override
    public String name() {
      return "vm";
    }

    @Override
    public Machine machine() {
      return MACHINE;
    }

    @Override
    public Compilation begin(Object request, Predicate<String> adopted) {
      return (Compilation) request;
    }
  }

  public static Phase phase(Description description) {
    return new FakePhase(description, (_, _) -> {});
  }

  public static Catalog catalog(Phase... phases) {
    return new Catalog(
        List.of(phases),
        List.of(new FakeTarget(Description.of("toy", "A target."))),
        List.of(),
        List.of(new FakeLinkage("other", "toy"), new FakeLinkage("vm", "toy")));
  }

  /** Compilation 7 of a method of 10 bytes, which grew to 30, and whose code goes to the list. */
  public static Compilation compilation(String name, int entryBci, List<MachineCode> installed) {
    String text =
        "class %2$s\nmethod \"%1$s\" static\nfunc @\"%1$s\"() {\n  return\n}"
            .formatted(name, name.substring(0, name.indexOf("::")));
    JavaMethod parsed = IrParser.parse(text).getFirst().compilation().method();
    JavaMethod method =
        proxy(
            JavaMethod.class,
            (_, called, arguments) ->
                called.getName().equals("codeSize") ? 10 : called.invoke(parsed, arguments));
    Map<String, Object> answers =
        Map.of(
            "method",
            method,
            "entryBci",
            entryBci,
            "id",
            7,
            "bytecodes",
            30,
            "layouts",
            ValueLayouts.NONE,
            "traps",
            List.of());
    return proxy(
        Compilation.class,
        (_, called, arguments) ->
            called.getName().equals("install")
                ? installed.add((MachineCode) arguments[0])
                : answers.get(called.getName()));
  }

  public static Manifest manifest(Path directory, String text) {
    try {
      return ManifestReader.read(
          Files.writeString(directory.resolve("m.yaml"), text), new Home(directory));
    } catch (IOException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
