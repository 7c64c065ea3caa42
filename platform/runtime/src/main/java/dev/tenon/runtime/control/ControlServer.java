package dev.tenon.runtime.control;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.Logger;

/**
 * Answers commands on a Unix socket. Each client has a daemon thread, so one that stalls holds up
 * nobody. A command runs only once it has arrived whole, and then to its end, whatever becomes of
 * its client.
 */
public final class ControlServer {
  private static final int MAX_CLIENTS = 64;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final ServerSocketChannel socket;
  private final Function<List<String>, Reply> commands;
  private final Logger log;
  private final Semaphore seats = new Semaphore(MAX_CLIENTS);
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

  /**
   * Starts to listen.
   *
   * @param path in a directory that only its owner can enter
   */
  public ControlServer(Path path, Function<List<String>, Reply> commands, Logger log)
      throws IOException {
    this.commands = commands;
    this.log = log;
    socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try {
      socket.bind(UnixDomainSocketAddress.of(path));
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
    } catch (IOException cause) {
      socket.close();
      throw cause;
    }
    Thread.ofPlatform().daemon().name("Tenon control").start(this::listen);
  }

  /** Stops listening. HotSpot would delay its exit for threads that are blocked in system calls. */
  public void close() {
    try {
      socket.close();
      for (Connection connection : connections) {
        connection.abort();
      }
    } catch (IOException cause) {
      log.warn("Cannot close the control socket: {}", cause.toString());
    }
  }

  private void listen() {
    while (socket.isOpen()) {
      seats.acquireUninterruptibly();
      try {
        SocketChannel client = socket.accept();
        Thread.ofPlatform().daemon().name("Tenon command").start(() -> serve(client));
      } catch (IOException | OutOfMemoryError closedOrExhausted) {
        // The application may be out of descriptors or threads for a while.
        seats.release();
        LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
      }
    }
  }

  private void serve(SocketChannel client) {
    try (client;
        Connection connection = new Connection(client)) {
      connections.add(connection);
      try {
        Reply reply = commands.apply(connection.receive(Connection.COMMAND_BYTES, PATIENCE));
        connection.send(
            List.of(Integer.toString(reply.status()), reply.text(), reply.trace()),
            Connection.REPLY_BYTES,
            PATIENCE);
      } finally {
        connections.remove(connection);
      }
    } catch (IOException cause) {
      log.debug("A control client was dropped: {}", cause.toString());
    } finally {
      seats.release();
    }
  }
}
