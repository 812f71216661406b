package winnow.recorder.link;

import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;

/** Reaches the daemon on its Unix socket. */
final class SocketTransport extends InputStream implements Transport {
  /** The JDK copies what it is given into direct memory, of which a small JVM has little. */
  private static final int PIECE = 64 << 10;

  private final SocketChannel channel;
  private final Selector selector;
  private final SelectionKey key;
  private final long timeoutSeconds;

  /** Throws ReflectiveOperationException if this JVM has no Unix sockets. */
  SocketTransport(RunFolder run) throws IOException, ReflectiveOperationException {
    Object address =
        Class.forName("java.net.UnixDomainSocketAddress")
            .getMethod("of", String.class)
            .invoke(null, run.setting("socket"));
    channel =
        (SocketChannel)
            SocketChannel.class
                .getMethod("open", ProtocolFamily.class)
                .invoke(null, StandardProtocolFamily.valueOf("UNIX"));
    timeoutSeconds = Long.parseLong(run.setting("timeout"));
    selector = Selector.open();
    channel.configureBlocking(false);
    key = channel.register(selector, 0);
    if (!channel.connect((SocketAddress) address)) {
      await(SelectionKey.OP_CONNECT);
      channel.finishConnect();
    }
  }

  @Override
  public void send(byte[] frame) throws IOException {
    for (int sent = 0; sent < frame.length; ) {
      await(SelectionKey.OP_WRITE);
      sent += channel.write(ByteBuffer.wrap(frame, sent, Math.min(PIECE, frame.length - sent)));
    }
  }

  @Override
  public InputStream answers() {
    return this;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      await(SelectionKey.OP_READ);
      count = channel.read(ByteBuffer.wrap(into, offset, Math.min(PIECE, length)));
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    selector.close();
    channel.close();
  }

  private void await(int operation) throws IOException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(timeoutSeconds);
    key.interestOps(operation);
    selector.selectedKeys().clear();
    while (selector.select(1000) == 0) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException("no answer in " + timeoutSeconds + " s");
      }
    }
  }
}
