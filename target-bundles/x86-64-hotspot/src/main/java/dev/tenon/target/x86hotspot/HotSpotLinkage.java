package dev.tenon.target.x86hotspot;

import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Linkage;
import dev.tenon.target.x86.link.FunctionLinkage;
import dev.tenon.target.x86.link.X86Linkage;
import org.osgi.service.component.annotations.Component;

/** Links x86-64 code into HotSpot. */
@Component(service = Linkage.class)
public final class HotSpotLinkage implements X86Linkage {
  @Override
  public String host() {
    return "hotspot";
  }

  @Override
  public FunctionLinkage link(Function function) {
    return new Conventions((HotSpotCompilation) function.compilation());
  }
}
