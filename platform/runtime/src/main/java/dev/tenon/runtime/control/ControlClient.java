package dev.tenon.runtime.control;

import java.io.IOException;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Sends commands to a JVM. */
public final class ControlClient {
  private ControlClient() {}

  /** Sends one command and waits for its reply. */
  public static Reply send(Path socket, List<String> command, Duration patience)
      throws IOException {
    try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX);
        Connection connection = new Connection(channel)) {
      channel.connect(UnixDomainSocketAddress.of(socket));
      connection.send(command, Connection.COMMAND_BYTES, patience);
      List<String> reply = connection.receive(Connection.REPLY_BYTES, patience);
      if (reply.size() != 3 || !reply.getFirst().matches("[012]")) {
        throw new ProtocolException("the reply makes no sense");
      }
      return new Reply(Integer.parseInt(reply.get(0)), reply.get(1), reply.get(2));
    }
  }

  /** Whether a process has the socket open, even if it is stopped or busy. Never blocks. */
  public static boolean isListening(Path socket) {
    // A file that appears during the attempt may be bound, but not yet listened on.
    if (!Files.isWritable(socket)) {
      return false;
    }
    try (SocketChannel channel = SocketChannel.open(StandardProtocolFamily.UNIX)) {
      channel.configureBlocking(false);
      channel.connect(UnixDomainSocketAddress.of(socket));
      return true;
    } catch (ConnectException refused) {
      return false;
    } catch (IOException absentOrBusy) {
      return Files.isWritable(socket);
    }
  }
}
