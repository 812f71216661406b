package winnow.recorder.link;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import winnow.recorder.jvm.DontInline;

/**
 * Writes the protobuf wire format. The protobuf runtime is no guest for a test JVM: it is slow to
 * start, and makes Java 24 and later print a warning about sun.misc.Unsafe.
 */
public final class ProtoWriter {
  private byte[] data = new byte[32];
  private int size;

  @DontInline
  public ProtoWriter number(int field, long value) {
    return value == 0 ? this : varint(field << 3).varint(value);
  }

  public ProtoWriter flag(int field, boolean value) {
    return number(field, value ? 1 : 0);
  }

  /** Writes nothing for null. */
  @DontInline
  public ProtoWriter text(int field, String value) {
    return value == null ? this : bytes(field, value.getBytes(StandardCharsets.UTF_8));
  }

  public ProtoWriter texts(int field, Iterable<String> values) {
    for (String value : values) {
      text(field, value);
    }
    return this;
  }

  /** Writes Setting messages. */
  public ProtoWriter settings(int field, Map<String, String> settings) {
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      message(field, new ProtoWriter().text(1, setting.getKey()).text(2, setting.getValue()));
    }
    return this;
  }

  public ProtoWriter numbers(int field, int... values) {
    ProtoWriter packed = new ProtoWriter();
    for (int value : values) {
      packed.varint(value);
    }
    return values.length == 0 ? this : message(field, packed);
  }

  public ProtoWriter bytes(int field, byte[] value) {
    return varint(field << 3 | 2).varint(value.length).raw(value, value.length);
  }

  public ProtoWriter message(int field, ProtoWriter value) {
    // Room first, so that running out of stack or memory cannot leave half a field.
    reserve(value.size + 20);
    int before = size;
    boolean whole = false;
    try {
      varint(field << 3 | 2).varint(value.size).raw(value.data, value.size);
      whole = true;
    } finally {
      size = whole ? size : before;
    }
    return this;
  }

  public ProtoWriter varint(long value) {
    reserve(10);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      data[size++] = (byte) (rest | 0x80);
    }
    data[size++] = (byte) rest;
    return this;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(data, size);
  }

  /** The message after its length, as it goes on the socket. */
  byte[] toFrame() {
    return new ProtoWriter().varint(size).raw(data, size).toBytes();
  }

  private ProtoWriter raw(byte[] source, int count) {
    reserve(count);
    System.arraycopy(source, 0, data, size, count);
    size += count;
    return this;
  }

  private void reserve(int count) {
    if (size + count > data.length) {
      data = Arrays.copyOf(data, Math.max(size + count, size + size / 2));
    }
  }
}
