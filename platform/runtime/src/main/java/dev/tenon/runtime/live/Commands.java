package dev.tenon.runtime.live;

import dev.tenon.boot.Exit;
import dev.tenon.platform.Json;
import dev.tenon.runtime.InputException;
import dev.tenon.runtime.control.Reply;
import dev.tenon.runtime.jit.LiveCompiler;
import dev.tenon.runtime.live.Swaps.Mode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Answers the control channel's commands, on any thread. Those that change something queue for the
 * worker. Those that only read do not, so they answer even during a swap that hangs.
 */
final class Commands implements Function<List<String>, Reply> {
  private static final int MAX_TEXT = 100_000;

  private final CompletableFuture<Changes> launched = new CompletableFuture<>();
  private final LiveCompiler compiler;
  private final Worker worker;
  private final Logger log;
  private volatile @Nullable String lastRefusal;

  Commands(LiveCompiler compiler, Worker worker, Logger log) {
    this.compiler = compiler;
    this.worker = worker;
    this.log = log;
  }

  /** Commands wait for this. */
  void launched(Changes changes) {
    launched.complete(changes);
  }

  /** Keeps the reason why something was not applied, for the log and for the status. */
  void refused(String reason) {
    lastRefusal = reason;
    log.warn("Not applied: {}", reason);
  }

  void accepted() {
    lastRefusal = null;
  }

  @Override
  public Reply apply(List<String> words) {
    try {
      return Reply.done(answer(words.getFirst(), words.subList(1, words.size())));
    } catch (ExecutionException wrapped) {
      Reply reply = failure(Objects.requireNonNull(wrapped.getCause()));
      if (!words.getFirst().equals("try")) {
        refused(reply.text());
      }
      return reply;
    } catch (TimeoutException | InterruptedException | RuntimeException | Error cause) {
      return failure(cause);
    }
  }

  /** Runs a change on the worker, and then deletes the copies that it has left unused. */
  <T> T change(Callable<T> task) throws ExecutionException, TimeoutException, InterruptedException {
    try {
      return worker.call(task);
    } finally {
      worker.execute(launched.join().swaps()::tidy);
    }
  }

  static Reply failure(Throwable cause) {
    StringWriter trace = new StringWriter();
    cause.printStackTrace(new PrintWriter(trace));
    boolean unusable = cause instanceof InputException || cause instanceof InvalidPathException;
    boolean worded = unusable || cause instanceof TimeoutException;
    return new Reply(
        unusable ? Exit.UNUSABLE_INPUT : Exit.FAILED,
        shortened(worded ? String.valueOf(cause.getMessage()) : cause.toString()),
        shortened(trace.toString()));
  }

  /** Keeps both ends, since a message names its place first and its cause last. */
  private static String shortened(String text) {
    return text.length() <= MAX_TEXT
        ? text
        : text.substring(0, MAX_TEXT / 2) + " ... " + text.substring(text.length() - MAX_TEXT / 2);
  }

  private String answer(String command, List<String> operands)
      throws ExecutionException, TimeoutException, InterruptedException {
    if (command.equals("describe")) {
      return launched.isDone()
          ? Reports.describe(launched.join().swaps().history(), launched.join().swaps().isOff())
          : Reports.describe(List.of(), false);
    }
    Changes changes = launched.join();
    Swaps swaps = changes.swaps();
    String operand = operands.isEmpty() ? "" : operands.getFirst();
    return switch (command) {
      case "status" -> {
        Map<String, Object> status =
            Reports.status(swaps.history().getLast(), compiler.status(), lastRefusal);
        yield operand.equals("json") ? Json.write(status) : Reports.asText(status);
      }
      case "history" ->
          operand.equals("json")
              ? Json.write(Reports.history(swaps.history()))
              : Reports.historyAsText(swaps.history());
      case "explain" ->
          compiler
              .chronicle()
              .explainer()
              .explain(
                  operands.subList(Math.min(1, operands.size()), operands.size()),
                  operand.equals("json"));
      case "try" -> {
        String digest = change(() -> changes.apply(operand, Mode.DRY_RUN)).digest().hex();
        yield operand + " can be applied (digest " + Reports.brief(digest) + "); nothing changed\n";
      }
      case "apply" -> commit(swaps, () -> changes.apply(operand, Mode.COMMIT_AND_RESUME));
      case "install" -> commit(swaps, () -> changes.install(operands));
      case "uninstall" -> commit(swaps, () -> changes.uninstall(operand));
      case "rollback" -> commit(swaps, () -> changes.rollback(generation(operand)));
      case "off" ->
          change(
              () -> {
                swaps.off();
                return "Tenon is off until the next apply or rollback\n";
              });
      default -> throw new InputException(command, "this JVM's Tenon has no such command");
    };
  }

  private static @Nullable Integer generation(String operand) {
    try {
      return operand.isEmpty() ? null : Integer.valueOf(operand);
    } catch (NumberFormatException malformed) {
      throw new InputException(
          "rollback", "'" + operand + "' is no generation's number", malformed);
    }
  }

  /** To install a bundle is not yet to use it. */
  private static String advice(Edition edition) {
    return edition.cause().startsWith("install ") && !edition.idle().isEmpty()
        ? "Not in use until a manifest that names it is applied: "
            + String.join(", ", edition.idle())
            + "\n"
        : "";
  }

  private String commit(Swaps swaps, Callable<Edition> swap)
      throws ExecutionException, TimeoutException, InterruptedException {
    return change(
        () -> {
          Edition edition = swap.call();
          accepted();
          String state = swaps.isOff() ? " is ready, but Tenon is off: " : " is live: ";
          return "generation "
              + edition.number()
              + state
              + edition.cause()
              + "\n"
              + advice(edition);
        });
  }
}
