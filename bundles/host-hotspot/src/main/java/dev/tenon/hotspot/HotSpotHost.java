package dev.tenon.hotspot;

import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Description;
import dev.tenon.plugin.JitHost;
import dev.tenon.plugin.Machine;
import java.util.Set;
import java.util.function.Predicate;
import jdk.vm.ci.hotspot.HotSpotCompilationRequest;
import org.osgi.service.component.annotations.Component;

/** Takes HotSpot's compilation requests. */
@Component
public final class HotSpotHost implements JitHost {
  /** Made by the component runtime. */
  public HotSpotHost() {}

  @Override
  public String name() {
    return "hotspot";
  }

  @Override
  public Machine machine() {
    return HotSpotVm.get().machine();
  }

  @Override
  public Set<String> requires() {
    return Set.of(Description.LOWERED);
  }

  @Override
  public Compilation begin(Object request, Predicate<String> adopted) {
    return new VmCompilation(HotSpotVm.get(), (HotSpotCompilationRequest) request, adopted);
  }
}
