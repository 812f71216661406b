package winnow.recorder.link;

import static java.util.Collections.emptyList;
import static java.util.Collections.singleton;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import winnow.recorder.jvm.Launch;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Trace;

/** The recorder writes its messages by number; the schemas say what those numbers mean. */
class WireFormatTest {
  private final Trace trace = new Trace();

  @Test
  void aChunkHasItsFieldsWhereTheSchemaHasThem() throws Exception {
    int method = trace.method("shop/Cart", "total", "()I");
    Fact fact = new Fact(Fact.Kind.LOOK, method).callee(300).type("shop.Cart").member("items");
    fact.ranges(0, 65536).value(new byte[] {'v'}).facet(Fact.Facet.FIELDS, Fact.Reach.PUBLIC);
    trace.look(fact.holders(singleton("shop/Item")).foreign());
    trace.classLoaded("shop/Cart", new byte[] {'d'});
    Span outer = trace.newSpan(Span.Kind.JVM, null);
    Span test = trace.newSpan(Span.Kind.TEST, "t");
    trace.add(test, 2);
    trace.include(test, outer);
    assertEquals(
        "methods { owner: 'shop/Cart' name: 'total' descriptor: '()I' }"
            + " facts { kind: LOOK method: 1 callee: 300 name: 'shop/Cart' member: 'items'"
            + " ranges: 0 ranges: 65536 value: 'v' facet: FIELDS reach: PUBLIC"
            + " holders: 'shop/Item' foreign: true }"
            + " spans { kind: JVM }"
            + " spans { id: 1 kind: TEST name: 't' facts: '\\002\\001' includes: 0 }"
            + " loaded { name: 'shop/Cart' digest: 'd' } looks: 0",
        chunk().replace('"', '\''));
  }

  @Test
  void enumsAreNumberedAsInTheSchema() throws Exception {
    StringBuilder expected = new StringBuilder();
    for (Fact.Kind kind : nonDefault(Fact.Kind.values())) {
      trace.newFact(new Fact(kind, 0));
      expected.append(" facts { kind: " + kind + " }");
    }
    for (Fact.Facet facet : nonDefault(Fact.Facet.values())) {
      trace.newFact(new Fact(Fact.Kind.UNKNOWN, 0).facet(facet, Fact.Reach.ALL));
      expected.append(" facts { facet: " + facet + " }");
    }
    for (Fact.Reach reach : nonDefault(Fact.Reach.values())) {
      trace.newFact(new Fact(Fact.Kind.UNKNOWN, 0).facet(Fact.Facet.NONE, reach));
      expected.append(" facts { reach: " + reach + " }");
    }
    for (Span.Kind kind : nonDefault(Span.Kind.values())) {
      trace.newSpan(kind, null);
      expected.append(" spans { kind: " + kind + " }");
    }
    assertEquals(expected.toString().trim(), chunk().replaceAll("id: \\d+ ", ""));
  }

  @Test
  void aJvmIsDescribedByTheSchemasFields() throws Exception {
    String jvm = Schema.decode("Jvm", new Launch("lib.jar", "no run").describe());
    assertTrue(jvm.startsWith("folder: \"/"));
    for (String part :
        Arrays.asList(
            "java_home: \"/",
            "class_path: \"lib.jar\"",
            "variables { key: \"PATH\"",
            "properties { key: \"java.version\"",
            "platform { key: \"the JDK\"")) {
      assertTrue(jvm.contains(part), part);
    }
  }

  @Test
  void readsWhatTheDaemonWrites() throws Exception {
    String decisions = "decisions { run: true reason: 'é' record_time_micros: -1 } decisions {}";
    ProtoReader selection = new ProtoReader(Schema.encode("Selection", decisions));
    ProtoReader first = selection.messages(1).get(0);
    assertEquals(1, first.number(3));
    assertEquals("é", first.text(5));
    assertEquals(-1, first.number(7));
    assertFalse(selection.messages(1).get(1).has(3));
  }

  @Test
  void aFrameThatIsCutShortOrTooLargeIsAnError() throws IOException {
    byte[] frame = new ProtoWriter().text(1, "whole").toFrame();
    assertEquals("whole", readFrame(frame).text(1));
    for (int size = 0; size < frame.length; size++) {
      byte[] part = Arrays.copyOf(frame, size);
      assertThrows(IOException.class, () -> readFrame(part));
    }
    assertThrows(IOException.class, () -> readFrame(new ProtoWriter().varint(1L << 40).toBytes()));
  }

  private String chunk() throws Exception {
    return Schema.decode("TraceChunk", trace.takeChunk(emptyList()));
  }

  private static ProtoReader readFrame(byte[] bytes) throws IOException {
    return ProtoReader.readFrame(new ByteArrayInputStream(bytes));
  }

  private static <T> T[] nonDefault(T[] values) {
    return Arrays.copyOfRange(values, 1, values.length);
  }
}
