package dev.tenon.target.aarch64hotspot;

import dev.tenon.hotspot.link.HotSpotCompilation;
import dev.tenon.ir.Function;
import dev.tenon.plugin.Linkage;
import dev.tenon.target.aarch64.link.A64Linkage;
import dev.tenon.target.aarch64.link.FunctionLinkage;
import org.osgi.service.component.annotations.Component;

/** Links AArch64 code into HotSpot. */
@Component(service = Linkage.class)
public final class HotSpotLinkage implements A64Linkage {
  @Override
  public String host() {
    return "hotspot";
  }

  @Override
  public FunctionLinkage link(Function function) {
    return new Conventions((HotSpotCompilation) function.compilation());
  }
}
