package winnow.recorder.jvm;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** SHA-256, as the daemon computes it. */
public final class Digests {
  /** Cloned, since tests may add and remove security providers. */
  private static final MessageDigest EMPTY = findSha256();

  private Digests() {}

  public static MessageDigest start() {
    try {
      return (MessageDigest) EMPTY.clone();
    } catch (CloneNotSupportedException e) {
      return findSha256();
    }
  }

  public static byte[] of(InputStream in) throws IOException {
    MessageDigest digest = start();
    byte[] piece = new byte[8192];
    for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
      digest.update(piece, 0, count);
    }
    return digest.digest();
  }

  /** Reads a stream to its end and closes it. */
  static byte[] readAll(InputStream stream) throws IOException {
    try (InputStream in = stream) {
      ByteArrayOutputStream all = new ByteArrayOutputStream(in.available());
      byte[] piece = new byte[8192];
      for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
        all.write(piece, 0, count);
      }
      return all.toByteArray();
    }
  }

  private static MessageDigest findSha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
