package winnow.recorder.watch;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import winnow.recorder.jvm.Digests;
import winnow.recorder.trace.Fact;

/** The state of a file, as docs/formats.md defines it and the daemon computes it too. */
final class FileValues {
  private FileValues() {}

  static byte[] of(Fact.Kind kind, File file) {
    if (file.isDirectory()) {
      return kind == Fact.Kind.FILE_CONTENT ? listing(file) : value('d');
    }
    if (!file.isFile()) {
      return value(file.exists() ? 'o' : '-');
    }
    if (kind == Fact.Kind.FILE_SIZE) {
      return value('f', Long.toString(file.length()).getBytes(StandardCharsets.US_ASCII));
    }
    return kind == Fact.Kind.FILE_CONTENT ? content(file) : value('f');
  }

  private static byte[] content(File file) {
    try (InputStream in = new FileInputStream(file)) {
      return value('f', Digests.of(in));
    } catch (IOException unreadable) {
      return value('!');
    }
  }

  private static byte[] listing(File folder) {
    String[] names = folder.list();
    if (names == null) {
      return value('!');
    }
    // One char for each byte, so that strings sort as bytes do.
    for (int i = 0; i < names.length; i++) {
      names[i] = new String(names[i].getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }
    Arrays.sort(names);
    MessageDigest digest = Digests.start();
    for (String name : names) {
      digest.update(name.getBytes(StandardCharsets.ISO_8859_1));
      digest.update((byte) 0);
    }
    return value('d', digest.digest());
  }

  private static byte[] value(char type, byte... detail) {
    byte[] value = new byte[detail.length + 1];
    value[0] = (byte) type;
    System.arraycopy(detail, 0, value, 1, detail.length);
    return value;
  }
}
