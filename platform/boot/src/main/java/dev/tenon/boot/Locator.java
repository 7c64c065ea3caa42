package dev.tenon.boot;

import jdk.vm.ci.runtime.JVMCICompilerFactory;
import jdk.vm.ci.services.JVMCIServiceLocator;
import org.jspecify.annotations.Nullable;

/** The service by which JVMCI finds Tenon. Creating one opens all of JVMCI to this module. */
public final class Locator extends JVMCIServiceLocator {
  @Override
  protected <S> @Nullable S getProvider(Class<S> service) {
    return service == JVMCICompilerFactory.class ? service.cast(new Shim.Factory()) : null;
  }
}
