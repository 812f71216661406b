package winnow.recorder.link;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The fields of one protobuf message. Absent ones have their defaults. */
public final class ProtoReader {
  private static final int FRAME_LIMIT = 64 << 20;

  private final List<Integer> fields = new ArrayList<>();
  private final List<Object> values = new ArrayList<>();

  ProtoReader(byte[] message) throws IOException {
    InputStream in = new ByteArrayInputStream(message);
    while (in.available() > 0) {
      int tag = (int) varint(in);
      fields.add(tag >>> 3);
      values.add(value(in, tag & 7));
    }
  }

  static ProtoReader readFrame(InputStream in) throws IOException {
    return new ProtoReader(bytes(in, varint(in)));
  }

  public boolean has(int field) {
    return fields.contains(field);
  }

  public long number(int field) {
    return has(field) ? (Long) values.get(fields.lastIndexOf(field)) : 0;
  }

  public String text(int field) {
    return has(field) ? texts(field).get(0) : "";
  }

  public ProtoReader message(int field) throws IOException {
    return has(field) ? messages(field).get(0) : new ProtoReader(new byte[0]);
  }

  public List<String> texts(int field) {
    List<String> texts = new ArrayList<>();
    for (byte[] value : all(field)) {
      texts.add(new String(value, StandardCharsets.UTF_8));
    }
    return texts;
  }

  public List<ProtoReader> messages(int field) throws IOException {
    List<ProtoReader> messages = new ArrayList<>();
    for (byte[] value : all(field)) {
      messages.add(new ProtoReader(value));
    }
    return messages;
  }

  private List<byte[]> all(int field) {
    List<byte[]> found = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i) == field) {
        found.add((byte[]) values.get(i));
      }
    }
    return found;
  }

  private static Object value(InputStream in, int wireType) throws IOException {
    switch (wireType) {
      case 0:
        return varint(in);
      case 1:
        return bytes(in, 8);
      case 2:
        return bytes(in, varint(in));
      case 5:
        return bytes(in, 4);
      default:
        throw new IOException("the daemon's answer is malformed");
    }
  }

  private static byte[] bytes(InputStream in, long count) throws IOException {
    if (count < 0 || count > FRAME_LIMIT) {
      throw new IOException("the daemon's answer is too large");
    }
    byte[] bytes = new byte[(int) count];
    new DataInputStream(in).readFully(bytes);
    return bytes;
  }

  private static long varint(InputStream in) throws IOException {
    long value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new IOException("the daemon's answer is malformed");
  }
}
