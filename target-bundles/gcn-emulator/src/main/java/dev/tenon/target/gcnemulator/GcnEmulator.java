package dev.tenon.target.gcnemulator;

import dev.tenon.elf.BadFileException;
import dev.tenon.platform.Emulator;
import dev.tenon.target.gcnisa.object.CodeObject;
import dev.tenon.target.gcnisa.object.CodeObject.Routine;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** The emulator behind {@code tenon gcn run}. */
@Component(service = Emulator.class)
public final class GcnEmulator implements Emulator {
  @Override
  public String target() {
    return "gcn";
  }

  @Override
  public Kernel load(byte[] file, String name) {
    CodeObject object;
    try {
      object = CodeObject.read(file);
    } catch (BadFileException unusable) {
      throw new IllegalArgumentException(unusable.getMessage(), unusable);
    }
    if (!object.linked()) {
      throw new IllegalArgumentException("it is not linked. Run ld.lld -shared on it");
    }
    return new LoadedKernel(object, object.kernel(name).orElseThrow(() -> missing(object, name)));
  }

  private static IllegalArgumentException missing(CodeObject object, String name) {
    String others =
        object.kernels().stream().map(Routine::name).sorted().collect(Collectors.joining(", "));
    return new IllegalArgumentException(
        "it has no kernel " + name + (others.isEmpty() ? "" : ", but " + others));
  }
}
