package dev.tenon.hotspot.vm;

import dev.tenon.code.MachineCode;
import dev.tenon.code.Site;
import dev.tenon.hotspot.link.NativeCallee;
import dev.tenon.platform.PermanentCode;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import jdk.vm.ci.code.site.DataPatch;
import jdk.vm.ci.hotspot.HotSpotCompiledCode;

/**
 * Installs the stubs of linkages. HotSpot cannot free a stub, so the process gets one for each name
 * and content, however often linkage and host are replaced.
 *
 * <p>To learn the content, each linkage has to build each stub once. Its answers are kept with one
 * of its classes, and so go when its bundle does.
 */
final class RuntimeStubs {
  private final HotSpotVm vm;
  private final ClassValue<Map<String, Long>> byLinkage =
      new ClassValue<>() {
        @Override
        protected Map<String, Long> computeValue(Class<?> linkage) {
          return new ConcurrentHashMap<>();
        }
      };

  RuntimeStubs(HotSpotVm vm) {
    this.vm = vm;
  }

  long address(Class<?> linkage, String name, Supplier<MachineCode> builder) {
    Map<String, Long> known = byLinkage.get(linkage);
    Long address = known.get(name);
    if (address == null) {
      MachineCode stub = builder.get();
      address = PermanentCode.addressOf(identity(name, stub), () -> install(name, stub));
      known.put(name, address);
    }
    return address;
  }

  /** The bytes do not say where calls lead, since the VM patches those in. */
  private static String identity(String name, MachineCode stub) {
    StringBuilder text = new StringBuilder(name).append(' ').append(stub.frameSize()).append(' ');
    HexFormat.of().formatHex(text, stub.bytes());
    for (Site site : stub.sites()) {
      text.append(' ').append(site.offset()).append(':');
      if (site instanceof Site.Call call && call.callee() instanceof NativeCallee callee) {
        text.append(callee.route()).append(callee.address());
      } else {
        text.append(site);
      }
    }
    return text.toString();
  }

  private long install(String name, MachineCode stub) {
    HotSpotCompiledCode compiled =
        new HotSpotCompiledCode(
            "Tenon ".concat(name),
            stub.bytes(),
            stub.bytes().length,
            new Sites(vm, vm.locations(), stub, 0).convert(),
            null,
            null,
            null,
            new byte[0],
            Long.BYTES,
            new DataPatch[0],
            false,
            stub.frameSize(),
            null);
    return vm.codeCache().installCode(null, compiled, null, null, false).getStart();
  }
}
