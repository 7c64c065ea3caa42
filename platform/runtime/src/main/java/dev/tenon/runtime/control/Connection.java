package dev.tenon.runtime.control;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;

/**
 * Either end of a control connection, which carries one command and one reply. Each is a message:
 *
 * <pre>protocol: int32   length: int32   words in UTF-8, separated by NUL</pre>
 *
 * A message has a limit on its size, and one deadline for all its bytes.
 */
final class Connection implements Closeable {
  /** "TNC" and the protocol's version. */
  private static final int PROTOCOL = 0x544E_4301;

  private static final int HEADER_BYTES = 2 * Integer.BYTES;

  /** The most that a command may have. */
  static final int COMMAND_BYTES = 1 << 20;

  /** The same for a reply, which may explain many methods. */
  static final int REPLY_BYTES = 1 << 27;

  private final SocketChannel channel;
  private final Selector selector;

  /** The channel stays the caller's to close. */
  Connection(SocketChannel channel) throws IOException {
    this.channel = channel;
    channel.configureBlocking(false);
    selector = Selector.open();
  }

  void send(List<String> words, int limit, Duration patience) throws IOException {
    long deadline = System.nanoTime() + patience.toNanos();
    List<String> clean = words.stream().map(word -> word.replace('\0', '?')).toList();
    byte[] text = String.join("\0", clean).getBytes(StandardCharsets.UTF_8);
    ByteBuffer message = ByteBuffer.allocate(HEADER_BYTES + checked(text.length, limit));
    message.putInt(PROTOCOL).putInt(text.length).put(text).flip();
    for (channel.write(message); message.hasRemaining(); channel.write(message)) {
      await(SelectionKey.OP_WRITE, deadline);
    }
  }

  List<String> receive(int limit, Duration patience) throws IOException {
    long deadline = System.nanoTime() + patience.toNanos();
    ByteBuffer header = read(HEADER_BYTES, deadline);
    if (header.getInt() != PROTOCOL) {
      throw new ProtocolException("the other end is not this version of Tenon");
    }
    ByteBuffer text = read(checked(header.getInt(), limit), deadline);
    return List.of(StandardCharsets.UTF_8.decode(text).toString().split("\0", -1));
  }

  @Override
  public void close() throws IOException {
    selector.close();
  }

  private static int checked(int length, int limit) throws ProtocolException {
    if (length < 0 || length > limit) {
      throw new ProtocolException("a message may have at most " + limit + " bytes");
    }
    return length;
  }

  private ByteBuffer read(int length, long deadline) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      await(SelectionKey.OP_READ, deadline);
      if (channel.read(bytes) < 0) {
        throw new EOFException("the connection was closed");
      }
    }
    return bytes.flip();
  }

  private void await(int operation, long deadline) throws IOException {
    long milliseconds = (deadline - System.nanoTime()) / 1_000_000;
    if (milliseconds <= 0) {
      throw new SocketTimeoutException("timed out");
    }
    channel.register(selector, operation);
    selector.select(_ -> {}, milliseconds);
  }

  /** Ends a wait in another thread. */
  void abort() throws IOException {
    channel.close();
    selector.wakeup();
  }
}
