package dev.tenon.itests.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.tenon.platform.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Scanner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * One tab of headless Chromium, driven by the DevTools protocol through a pipe. A script error, a
 * breach of the page's policy, or a request for anything but a file fails the test.
 *
 * <p>Expressions may use {@code all(selector)}, and {@code text(selector)}, which joins the texts
 * of all those elements with bars.
 */
public final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Path SCREENSHOTS = Path.of("target/screenshots");
  private static final String HELPERS =
      """
      const all = (selector) => [...document.querySelectorAll(selector)];
      const text = (selector) => all(selector).map((it) => it.textContent).join("|");
      """;

  /** Chromium wants its pipe as the descriptors 3 and 4, and as root it needs its sandbox off. */
  private static final String LAUNCH =
      """
      [ "$(id -u)" != 0 ] || set -- --no-sandbox "$@"
      exec chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update --remote-debugging-pipe \
        "$@" 3<&0 4>&1 </dev/null >&2
      """;

  private final Process process;
  private final Path log;
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final List<String> faults = new ArrayList<>();
  private final List<String> requests = new ArrayList<>();
  private Object session;
  private int calls;

  /** Starts it, with its profile in a new folder of this directory. */
  public Browser(Path directory) throws IOException {
    Path profile = Files.createTempDirectory(directory, "chromium");
    log = profile.resolve("log");
    process =
        new ProcessBuilder("sh", "-c", LAUNCH, "sh", "--user-data-dir=" + profile, "about:blank")
            .redirectError(log.toFile())
            .start();
    Thread.ofPlatform().daemon().start(this::listen);
    Object target = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", target, "flatten", true)).get("sessionId");
    for (String domain : List.of("Runtime", "Log", "Network")) {
      call(domain + ".enable", Map.of());
    }
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1400, "height", 850, "deviceScaleFactor", 1, "mobile", false));
  }

  private void listen() {
    new Scanner(process.getInputStream(), UTF_8).useDelimiter("\0").forEachRemaining(messages::add);
    messages.add("");
  }

  /** Loads a page afresh, and waits until it shows something. The hash may be empty. */
  public void open(Path page, String hash) throws IOException {
    call("Page.navigate", Map.of("url", "about:blank"));
    expect("about:blank", "location.href");
    requests.clear();
    call("Page.navigate", Map.of("url", page.toUri() + "#" + hash));
    expect(true, "all('#page > div').length > 0");
  }

  /** The value of an expression, as a string. */
  public String read(String expression) throws IOException {
    String program = "(async () => {" + HELPERS + "return String(await (" + expression + "));})()";
    Map<?, ?> reply = call("Runtime.evaluate", Map.of("expression", program, "awaitPromise", true));
    assertFalse(reply.containsKey("exceptionDetails"), () -> expression + ": " + reply);
    return (String) ((Map<?, ?>) reply.get("result")).get("value");
  }

  /** Waits until an expression has this value. */
  public void expect(Object value, String expression) throws IOException {
    long end = System.nanoTime() + PATIENCE.toNanos();
    while (!value.toString().equals(read(expression)) && System.nanoTime() - end < 0) {
      read("new Promise((resume) => setTimeout(resume, 30))");
    }
    assertEquals(value.toString(), read(expression), expression);
  }

  /** Waits until the elements that match have this among their text. */
  public void expectText(String part, String selector) throws IOException {
    String text = "text(" + Json.quote(selector) + ")";
    expect(part, "%s.includes(%s) ? %2$s : %1$s".formatted(text, Json.quote(part)));
  }

  /** Clicks with the mouse on the first element that matches and has this among its text. */
  public void click(String selector, String part) throws IOException {
    expectText(part, selector);
    String[] point =
        read("""
            (async () => {
              const element = all(%s).find((it) => it.textContent.includes(%s));
              element.scrollIntoView({block: "center", inline: "center"});
              await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
              const box = element.getClientRects()[0];
              return [box.x + box.width / 2, box.y + box.height / 2];
            })()"""
                .formatted(Json.quote(selector), Json.quote(part)))
            .split(",", -1);
    for (String type : List.of("mousePressed", "mouseReleased")) {
      Map<String, Object> event = new HashMap<>(Map.of("button", "left", "clickCount", 1));
      event.putAll(
          Map.of("type", type, "x", Double.valueOf(point[0]), "y", Double.valueOf(point[1])));
      call("Input.dispatchMouseEvent", event);
    }
  }

  /** Types into whatever has the focus. */
  public void type(String text) throws IOException {
    call("Input.insertText", Map.of("text", text));
  }

  /** Presses the key with this name. */
  public void press(String key) throws IOException {
    call("Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", key));
  }

  /** Makes the system prefer {@code light} or {@code dark}. */
  public void prefer(String scheme) throws IOException {
    Object feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    call("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
  }

  /** Leaves a picture in {@code target/screenshots}, for people to look at. */
  public void photograph(String name) throws IOException {
    String picture = (String) call("Page.captureScreenshot", Map.of()).get("data");
    Path file = Files.createDirectories(SCREENSHOTS).resolve(name + ".png");
    Files.write(file, Base64.getDecoder().decode(picture));
  }

  /** The addresses that the page has asked for since it was opened. */
  public List<String> requests() {
    return List.copyOf(requests);
  }

  private Map<?, ?> call(String method, Map<String, ?> parameters) throws IOException {
    Integer id = send(method, parameters);
    while (true) {
      Map<?, ?> message = receive();
      if (id.equals(message.get("id"))) {
        assertEquals(List.of(), drainFaults());
        return Objects.requireNonNull((Map<?, ?>) message.get("result"), message::toString);
      }
      notice(String.valueOf(message.get("method")), (Map<?, ?>) message.get("params"));
    }
  }

  private List<String> drainFaults() {
    List<String> all = List.copyOf(faults);
    faults.clear();
    return all;
  }

  private int send(String method, Map<String, ?> parameters) throws IOException {
    Map<String, Object> message =
        new HashMap<>(Map.of("id", ++calls, "method", method, "params", parameters));
    if (session != null) {
      message.put("sessionId", session);
    }
    process.getOutputStream().write((Json.write(message) + "\0").getBytes(UTF_8));
    process.getOutputStream().flush();
    return calls;
  }

  private Map<?, ?> receive() throws IOException {
    try {
      String json = messages.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      assertNotNull(json, "Chromium hangs");
      if (json.isEmpty()) {
        throw new AssertionError("Chromium has ended: " + Files.readString(log));
      }
      return (Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromString(json);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new AssertionError(interruption);
    }
  }

  private void notice(String event, Map<?, ?> details) {
    if (event.equals("Network.requestWillBeSent")) {
      String url = (String) ((Map<?, ?>) details.get("request")).get("url");
      requests.add(url);
      if (!url.startsWith("file:") && !url.startsWith("data:")) {
        faults.add("a request for " + url);
      }
    } else if (event.equals("Runtime.exceptionThrown")
        || (event.equals("Log.entryAdded") && !details.toString().contains("FILE_NOT_FOUND"))) {
      faults.add(details.toString());
    }
  }

  /** Waits until none of its processes writes into the profile any more. */
  @Override
  public void close() throws IOException {
    List<ProcessHandle> family = new ArrayList<>(process.descendants().toList());
    family.add(process.toHandle());
    session = null;
    try {
      send("Browser.close", Map.of());
      process.onExit().completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    } finally {
      family.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
