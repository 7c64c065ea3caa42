package dev.tenon.aot.program;

import dev.tenon.aot.c.CNames;
import dev.tenon.aot.c.Header;
import dev.tenon.aot.layout.ClassIds;
import dev.tenon.aot.layout.Image;
import dev.tenon.aot.model.ConstantObject;
import dev.tenon.aot.model.FileClass;
import dev.tenon.aot.model.FileField;
import dev.tenon.aot.model.FileMethod;
import dev.tenon.aot.model.Structs;
import dev.tenon.aot.model.Universe;
import dev.tenon.code.Relocator;
import dev.tenon.code.Site;
import dev.tenon.elf.MemoryImage;
import dev.tenon.elf.ObjectBuilder;
import dev.tenon.ir.Function;
import dev.tenon.ir.Position;
import dev.tenon.platform.AheadOfTimeHost;
import dev.tenon.platform.Program;
import dev.tenon.plugin.Declined;
import dev.tenon.plugin.KernelLinkage;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Machine;
import dev.tenon.plugin.NativeLinkage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The roots, and what lowering finds that they need: functions, constants and classes.
 *
 * <p>A type test compares with the classes that have instances anywhere in the program. So a
 * function is compiled again if a later one adds to those.
 */
public final class NativeProgram implements Program {
  private final Universe universe;
  private final Machine machine;
  private final Linkage linkage;
  private final Header header;
  private final ClassIds ids = new ClassIds();
  private final Provenance provenance = new Provenance();
  private final List<NativeCompilation> functions = new ArrayList<>();
  private final Map<FileMethod, NativeCompilation> callees = new HashMap<>();
  private final ArrayDeque<NativeCompilation> queue = new ArrayDeque<>();
  private final Set<ConstantObject> constants = new LinkedHashSet<>();
  private final Set<FileField> readFields = new HashSet<>();
  private long stackLimit;

  public NativeProgram(
      Universe universe, List<FileMethod> roots, Machine machine, Linkage linkage) {
    this.universe = universe;
    this.machine = machine;
    this.linkage = linkage;
    this.header = new Header(roots);
    for (FileMethod root : roots) {
      add(root, header.symbolOf(root), null);
      for (int i = 0; i < root.parameters().size(); i++) {
        FileClass type = root.parameterType(i);
        if (type != null && Structs.ofElements(type) != null) {
          ids.of(type); // Before any code asks which arrays may be flat.
        }
      }
    }
  }

  private NativeCompilation add(FileMethod method, String symbol, @Nullable Position caller) {
    NativeCompilation function =
        new NativeCompilation(this, method, symbol, functions.size(), caller);
    functions.add(function);
    queue.add(function);
    return function;
  }

  public Universe universe() {
    return universe;
  }

  /** That of a program of functions that C calls. */
  public NativeLinkage linkage() {
    return (NativeLinkage) linkage;
  }

  /** Whether the roots are launched as kernels. */
  public boolean isOfKernels() {
    return linkage instanceof KernelLinkage;
  }

  public ClassIds ids() {
    return ids;
  }

  public Provenance provenance() {
    return provenance;
  }

  Machine machine() {
    return machine;
  }

  /** The symbol of the function for calls of a method. The dot keeps it apart from C's names. */
  public String callee(FileMethod method, Position caller) {
    String symbol = CNames.plain(method) + "." + functions.size();
    return callees.computeIfAbsent(method, _ -> add(method, symbol, caller)).symbol();
  }

  /** Notes that code may need a constant's address. */
  public void refersTo(ConstantObject constant) {
    constants.add(constant);
  }

  /** Notes that code reads a field, which constants must therefore have. */
  public void reads(FileField field) {
    readFields.add(field);
  }

  /** Notes that a callee makes calls for as long as all have taken at most so much stack. */
  public void limitsStack(long bytes) {
    stackLimit = Math.max(stackLimit, bytes);
  }

  @Override
  public @Nullable Function next() {
    if (queue.isEmpty()) {
      images(constants); // Their parts have classes too.
      functions.stream().filter(NativeCompilation::isStale).forEach(queue::add);
    }
    if (queue.isEmpty()) {
      provenance.check();
      return null;
    }
    return queue.remove().begin();
  }

  /** Those of some constants, and of all that they lead to. */
  private List<Image> images(Collection<ConstantObject> start) {
    List<Image> images = new ArrayList<>();
    Set<ConstantObject> seen = new HashSet<>();
    ArrayDeque<ConstantObject> pending = new ArrayDeque<>(start);
    while (!pending.isEmpty()) {
      ConstantObject constant = pending.poll();
      if (seen.add(constant)) {
        images.add(new Image(constant, readFields, ids));
        pending.addAll(images.getLast().parts());
      }
    }
    return images;
  }

  private ObjectBuilder build() {
    ObjectBuilder object = new ObjectBuilder(linkage().format());
    for (NativeCompilation function : functions) {
      object.function(function.symbol(), function.isExported(), function.code());
    }
    images(constantsOf(functions)).forEach(image -> image.addTo(object));
    return object;
  }

  /** The constants whose addresses some functions' code has. */
  private List<ConstantObject> constantsOf(List<NativeCompilation> users) {
    Set<String> used = new HashSet<>();
    for (NativeCompilation function : users) {
      for (Site site : function.code().sites()) {
        if (site instanceof Site.Relocation relocation) {
          used.add(relocation.symbol());
        }
      }
    }
    return constants.stream().filter(each -> used.contains(each.name())).toList();
  }

  private List<KernelLinkage.Table> tables() {
    Map<ConstantObject, KernelLinkage.Table> tables = new LinkedHashMap<>();
    for (NativeCompilation kernel : functions) {
      for (ConstantObject constant : constantsOf(List.of(kernel))) {
        Image image = new Image(constant, readFields, ids);
        if (!image.parts().isEmpty()) {
          throw Refusals.at(
              Objects.requireNonNullElse(provenance.useOf(constant), kernel.locate(null)),
              constant.description()
                  + " refers to other objects, which a kernel's constants cannot; use one flat array");
        }
        tables.put(constant, image.table());
      }
    }
    return List.copyOf(tables.values());
  }

  @Override
  public byte[] object() {
    if (linkage instanceof KernelLinkage launched) {
      return launched.object(machine, new KernelFiles(functions).kernels(), tables());
    }
    return build().bytes();
  }

  @Override
  public String assembly() {
    if (linkage instanceof KernelLinkage launched) {
      return launched.assembly(machine, new KernelFiles(functions).kernels(), tables());
    }
    return build().assembly();
  }

  @Override
  public Linked link(IntToLongFunction reserve, ToLongFunction<String> library) {
    Relocator relocator = isOfKernels() ? null : linkage().relocator();
    if (relocator == null) {
      throw Declined.explained(
          "no relocator", "code for " + machine.architecture() + " can only be written to a file");
    }
    MemoryImage image = build().image(relocator, reserve, library);
    List<Integer> entries =
        functions.stream()
            .filter(NativeCompilation::isExported)
            .map(root -> image.offsetOf(root.symbol()))
            .toList();
    Map<Integer, String> exceptions = new HashMap<>();
    errorCodes().forEach((exception, code) -> exceptions.put(code, exception.name()));
    return new Linked(image.bytes(), entries, exceptions, stackBytes());
  }

  /** The last callee that is within the limit may reach past it, and so does the one it calls. */
  private long stackBytes() {
    long root = 0;
    long callee = 0;
    for (NativeCompilation function : functions) {
      for (Site site : function.code().sites()) {
        if (site instanceof Site.Unwind frame && function.isExported()) {
          root = Math.max(root, frame.frameBytes());
        } else if (site instanceof Site.Unwind frame) {
          callee = Math.max(callee, frame.frameBytes());
        }
      }
    }
    return root + callee + (stackLimit == 0 ? 0 : stackLimit + callee);
  }

  private Map<FileClass, Integer> errorCodes() {
    AheadOfTimeHost.STANDARD_EXCEPTIONS.forEach(exception -> ids.of(universe.of(exception)));
    Map<FileClass, Integer> codes = new LinkedHashMap<>();
    for (FileClass exception : ids.subtypesOf(universe.of(Throwable.class))) {
      codes.put(exception, ids.of(exception));
    }
    return codes;
  }

  @Override
  public String header() {
    Map<FileClass, Integer> codes = errorCodes();
    return isOfKernels() ? new KernelFiles(functions).header(codes) : header.text(codes, ids);
  }
}
