package dev.tenon.itests.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tenon.itests.jit.Programs;
import dev.tenon.itests.jit.Programs.Result;
import dev.tenon.itests.kit.Example;
import dev.tenon.itests.live.RunningJvm;
import dev.tenon.runtime.control.Reply;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running JVM gets damaged manifests and control messages, and its application sees nothing. */
class LiveInputTest {
  private static final int TRIALS = 400;
  private static final int HEADER_BYTES = 8;

  @TempDir static Path directory;

  private static RunningJvm jvm;
  private static Path socket;

  @BeforeAll
  static void start() throws Exception {
    jvm = new RunningJvm("damaged", List.of("--skip", "*::*"), "applications.Idle");
    socket = jvm.socket();
  }

  @AfterAll
  static void theApplicationIsUndisturbed() throws Exception {
    try (RunningJvm ending = jvm) {
      ending.order("apply", "minimal");
      assertEquals(new Result(0, "", ""), ending.finish());
    }
  }

  @Test
  void anyManifestIsAcceptedOrRefusedWithItsPlace() throws Exception {
    Trials.run(manifests(), TRIALS, LiveInputTest::acceptsManifest);
  }

  @Test
  void anyMessageIsAnsweredOrDropped() throws Exception {
    Trials.run(commands(), TRIALS, LiveInputTest::acceptsCommand);
  }

  @Tag("long")
  @Test
  void manyMore() throws Exception {
    Trials.run(manifests(), TRIALS * Trials.LONG, LiveInputTest::acceptsManifest);
    Trials.run(commands(), TRIALS * Trials.LONG, LiveInputTest::acceptsCommand);
  }

  private static Damage manifests() throws IOException {
    List<byte[]> samples = new ArrayList<>();
    samples.add(Files.readAllBytes(Programs.HOME.resolve("pipelines/default.yaml")));
    for (Example example : Example.in("pipelines.md")) {
      if (example.language().equals("yaml")) {
        samples.add(example.text().getBytes(UTF_8));
      }
    }
    return new Damage(samples);
  }

  private static boolean acceptsManifest(byte[] input) throws Exception {
    Path manifest = Files.write(directory.resolve("damaged.yaml"), input);
    Reply reply = jvm.send("try", manifest);
    if (reply.status() != 0) {
      assertEquals(2, reply.status(), reply.trace());
      assertTrue(reply.text().matches("(?s)[^ ]*\\.yaml(:[0-9]+)?: .+"), reply.text());
    }
    return reply.status() == 0;
  }

  private static Damage commands() {
    return new Damage(
        Stream.of(
                "describe",
                "status json",
                "history json",
                "try minimal",
                "apply missing.yaml",
                "install missing.jar other.jar",
                "uninstall vendor.acme",
                "rollback 1",
                "off now")
            .map(command -> command.replace(' ', '\0').getBytes(UTF_8))
            .toList());
  }

  /** One message in four has a damaged header too, or is cut short. */
  private static boolean acceptsCommand(byte[] words) throws Exception {
    byte[] message =
        ByteBuffer.allocate(HEADER_BYTES + words.length)
            .put("TNC\1".getBytes(UTF_8))
            .putInt(words.length)
            .put(words)
            .array();
    Random random = new Random(Arrays.hashCode(words));
    int harm = random.nextInt(8);
    if (harm == 0) {
      message[random.nextInt(HEADER_BYTES)] = (byte) random.nextInt();
    } else if (harm == 1) {
      message = Arrays.copyOf(message, random.nextInt(message.length));
    }
    byte[] answer = exchange(message);
    if (answer.length == 0) {
      assertTrue(harm < 2, "a whole message got no answer");
      return false;
    }
    assertEquals(answer.length - HEADER_BYTES, ByteBuffer.wrap(answer).getInt(4));
    String reply = new String(answer, HEADER_BYTES, answer.length - HEADER_BYTES, UTF_8);
    assertTrue(reply.matches("(?s)0\0.+|2\0[^\0]*: .+"), reply);
    return reply.startsWith("0");
  }

  /** Nothing comes back if the JVM drops the connection. */
  private static byte[] exchange(byte[] message) throws IOException {
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      try {
        Channels.newOutputStream(channel).write(message);
        channel.shutdownOutput();
        return Channels.newInputStream(channel).readAllBytes();
      } catch (IOException dropped) {
        return new byte[0];
      }
    }
  }
}
