package dev.tenon.bench;

import dev.tenon.cli.compare.Contender;
import dev.tenon.runtime.InputException;
import java.util.ArrayList;
import java.util.List;

/**
 * A way to start a JVM.
 *
 * @param command a line for the shell that takes the arguments of {@code java}
 */
record Vm(String name, String command) {
  static final Vm C2 = new Vm("C2", "\"$JAVA_HOME/bin/java\"");
  static final Vm C1 = new Vm("C1", C2.command + " -XX:TieredStopAtLevel=1");

  /** Its command takes launch options and the word {@code java} first. */
  static final Vm TENON = new Vm("Tenon", "\"$TENON_HOME/bin/tenon\"");

  /** The given VMs, followed by those of the options {@code --vm NAME=COMMAND}. */
  static List<Vm> list(List<String> options, Vm... always) {
    List<Vm> vms = new ArrayList<>(List.of(always));
    for (String option : options) {
      String[] parts = option.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
        throw new InputException("--vm " + option, "expected NAME=COMMAND");
      }
      if (vms.stream().anyMatch(vm -> vm.name.equals(parts[0]))) {
        throw new InputException("--vm " + option, "the name " + parts[0] + " is taken");
      }
      vms.add(new Vm(parts[0], parts[1]));
    }
    return vms;
  }

  Contender contender() {
    return new Contender(name, null);
  }
}
