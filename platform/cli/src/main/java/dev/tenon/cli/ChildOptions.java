package dev.tenon.cli;

import dev.tenon.cli.child.Launcher;
import dev.tenon.runtime.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** Reads what the commands that run a user's command have in common. */
final class ChildOptions {
  private static final char UNDECODABLE = 0xfffd;

  private ChildOptions() {}

  static void checkCommand(String where, String text) {
    if (text.isBlank()) {
      throw new InputException(where, "expected a command line");
    }
    if (text.indexOf(UNDECODABLE) >= 0) {
      throw new InputException(
          where, "it has characters that this locale lacks; try LC_ALL=C.UTF-8, or a script");
    }
  }

  static @Nullable Duration timeout(@Nullable Double seconds) {
    if (seconds != null && !(seconds > 0)) {
      throw new InputException("--timeout " + seconds, "expected seconds above 0, such as 2.5");
    }
    return seconds == null ? null : Duration.ofNanos((long) (seconds * 1e9));
  }

  /** With the words before the command's name, but for {@code --debug}, which is this process's. */
  static Launcher launcher(CommandSpec command) {
    List<String> words = command.root().commandLine().getParseResult().originalArgs();
    int end = 0;
    while (!words.get(end).equals(command.name())) {
      var option = command.root().findOption(words.get(end));
      end += option != null && option.arity().min() > 0 ? 2 : 1;
    }
    List<String> options = new ArrayList<>(words.subList(0, end));
    options.removeIf("--debug"::equals);
    return new Launcher(
        ManifestOptions.home(), options, "the options before '" + command.name() + "'");
  }
}
