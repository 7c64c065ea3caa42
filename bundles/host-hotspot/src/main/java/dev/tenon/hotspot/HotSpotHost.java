package dev.tenon.hotspot;

import dev.tenon.hotspot.model.Universe;
import dev.tenon.hotspot.survey.SurveyCompilation;
import dev.tenon.hotspot.survey.VmSurvey;
import dev.tenon.hotspot.vm.HotSpotVm;
import dev.tenon.hotspot.vm.VmCompilation;
import dev.tenon.platform.JitHost;
import dev.tenon.platform.Survey;
import dev.tenon.plugin.Compilation;
import dev.tenon.plugin.Description;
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
  public boolean hasCounters() {
    return true;
  }

  @Override
  public Compilation begin(Object request, Predicate<String> adopted) {
    HotSpotVm vm = HotSpotVm.get();
    return request instanceof VmSurvey.Request surveyed
        ? new SurveyCompilation(vm, surveyed)
        : new VmCompilation(vm, (HotSpotCompilationRequest) request, new Universe(vm, adopted));
  }

  @Override
  public Survey survey(Survey.ClassFiles files, boolean speculating, Machine machine) {
    return new VmSurvey(HotSpotVm.get(), files, speculating, machine);
  }
}
