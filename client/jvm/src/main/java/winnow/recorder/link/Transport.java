package winnow.recorder.link;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** A byte stream to the daemon and back, on which no wait is endless. */
interface Transport extends Closeable {
  void send(byte[] frame) throws IOException;

  InputStream answers();
}
