package winnow.recorder.link;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;

/** Reaches the daemon through {@code winnow relay}, before Java 16 and its Unix sockets. */
final class RelayTransport implements Transport {
  private final Process relay;

  RelayTransport(RunFolder run) throws IOException {
    relay =
        new ProcessBuilder(
                run.setting("relay"), "relay", run.setting("socket"), run.setting("timeout"))
            .redirectError(new File("/dev/null"))
            .start();
  }

  @Override
  public void send(byte[] frame) throws IOException {
    relay.getOutputStream().write(frame);
    relay.getOutputStream().flush();
  }

  @Override
  public InputStream answers() {
    return relay.getInputStream();
  }

  @Override
  public void close() throws IOException {
    relay.getOutputStream().close();
  }
}
