package dev.tenon.cli;

import dev.tenon.plugin.Description;
import dev.tenon.plugin.Host;
import dev.tenon.plugin.Linkage;
import dev.tenon.plugin.Option;
import dev.tenon.plugin.Pass;
import dev.tenon.plugin.Phase;
import dev.tenon.plugin.Target;
import dev.tenon.runtime.manifest.Setting;
import dev.tenon.runtime.osgi.Deployment.Member;
import java.io.PrintWriter;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Lists what a manifest can name. */
@Command(name = "bundles", description = "List bundles, phases, targets, passes and their options.")
final class BundlesCommand implements Runnable {
  private static final String INDENT = "  ";

  @Parameters(
      paramLabel = "NAME|FILE",
      arity = "0..1",
      description = "A manifest whose bundles to list too.")
  @Nullable String pipeline;

  @Mixin ManifestOptions options = new ManifestOptions();
  @Spec CommandSpec command = CommandSpec.create();

  @Override
  public void run() {
    for (Member member : ManifestOptions.deploy(options.read(pipeline)).members()) {
      print(0, member.jar().name() + " " + member.jar().version());
      print(1, "jar " + member.jar().origin());
      print(1, "sha256 " + member.jar().sha256());
      for (Host host : member.services(Host.class)) {
        print(1, "host " + host.name());
      }
      for (Linkage linkage : member.services(Linkage.class)) {
        print(1, "linkage of " + linkage.architecture() + " to " + linkage.host());
      }
      for (Phase phase : member.services(Phase.class)) {
        describe(1, "phase", phase.description());
      }
      for (Pass pass : member.services(Pass.class)) {
        describe(1, "pass", pass.description());
      }
      for (Target target : member.services(Target.class)) {
        describe(target);
      }
    }
  }

  private void describe(Target target) {
    describe(1, "target", target.description());
    if (!target.cpus().isEmpty()) {
      print(2, "cpus " + sorted(target.cpus().keySet()));
    }
    for (Pass pass : target.passes()) {
      describe(2, "pass", pass.description());
    }
  }

  private void describe(int depth, String kind, Description description) {
    print(depth, kind + " " + description.name() + ": " + description.summary());
    StringJoiner properties = new StringJoiner("; ");
    add(properties, "requires", description.requires());
    add(properties, "provides", description.provides());
    add(properties, "breaks", description.breaks());
    if (properties.length() > 0) {
      print(depth + 1, properties.toString());
    }
    for (Option<?> option : description.options()) {
      String setting = option.name() + " = " + option.defaultValue();
      print(depth + 1, "option " + setting + " (" + values(option) + "): " + option.summary());
    }
  }

  private static void add(StringJoiner properties, String verb, Set<String> names) {
    if (!names.isEmpty()) {
      properties.add(verb + " " + sorted(names));
    }
  }

  private static String sorted(Set<String> names) {
    return String.join(", ", new TreeSet<>(names));
  }

  private static String values(Option<?> option) {
    if (option.type() == Boolean.class) {
      return "true or false";
    }
    return option.type() == String.class
        ? "text"
        : Setting.range(option.min(), option.max(), option.type() == Integer.class);
  }

  private void print(int depth, String line) {
    PrintWriter output = command.commandLine().getOut();
    output.println(INDENT.repeat(depth) + line);
  }
}
