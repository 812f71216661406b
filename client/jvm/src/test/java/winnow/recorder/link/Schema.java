package winnow.recorder.link;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;

/** The schemas in proto/, by way of the protobuf compiler and its text format. */
public final class Schema {
  private Schema() {}

  /** Returns the message on one line. */
  public static String decode(String type, ProtoWriter message) throws Exception {
    byte[] text = convert("--decode=winnow." + type, message.toBytes());
    return new String(text, StandardCharsets.ISO_8859_1).replaceAll("\\s+", " ").trim();
  }

  static byte[] encode(String type, String text) throws Exception {
    return convert("--encode=winnow." + type, text.getBytes(StandardCharsets.UTF_8));
  }

  private static byte[] convert(String option, byte[] input)
      throws IOException, InterruptedException {
    Process compiler =
        new ProcessBuilder("protoc-c", "-I../../proto", option, "../../proto/protocol.proto")
            .start();
    try (OutputStream in = compiler.getOutputStream()) {
      in.write(input);
    }
    try (Scanner out = new Scanner(compiler.getInputStream(), "ISO-8859-1").useDelimiter("\\A")) {
      String output = out.hasNext() ? out.next() : "";
      assertEquals(0, compiler.waitFor(), option);
      return output.getBytes(StandardCharsets.ISO_8859_1);
    }
  }
}
