package dev.tenon.hotspot.vm;

import java.lang.management.ManagementFactory;
import jdk.vm.ci.hotspot.HotSpotCompilationRequest;
import jdk.vm.ci.meta.JavaKind;

/**
 * What JVMTI agents may demand of compiled code. An agent can gain these capabilities only if some
 * native agent asked for them while the JVM started, so installed code never falls behind.
 *
 * @param locals to read the locals of any frame, or to pop a frame and call it again with them
 * @param exceptions to hear of each throw and catch
 */
record Capabilities(boolean locals, boolean exceptions) {
  static Capabilities of(HotSpotVm vm, HotSpotCompilationRequest request) {
    long state = request.getJvmciEnv();
    if (state == 0) {
      return Presumed.CAPABILITIES;
    }
    return new Capabilities(
        has(vm, state, "JVMCICompileState::_jvmti_can_access_local_variables")
            || has(vm, state, "JVMCICompileState::_jvmti_can_pop_frame"),
        has(vm, state, "JVMCICompileState::_jvmti_can_post_on_exceptions"));
  }

  private static boolean has(HotSpotVm vm, long state, String field) {
    return vm.read(JavaKind.Byte, state + vm.offset(field)) != 0;
  }

  /**
   * HotSpot tells only compilations that it has asked for. Others take any agent for a debugger.
   */
  private static final class Presumed {
    static final Capabilities CAPABILITIES = presume();

    private static Capabilities presume() {
      boolean agent = false;
      for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
        agent |=
            option.startsWith("-agentlib:")
                || option.startsWith("-agentpath:")
                || option.startsWith("-Xrun");
      }
      return new Capabilities(agent, agent);
    }
  }
}
