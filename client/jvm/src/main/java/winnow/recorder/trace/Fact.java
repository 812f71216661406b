package winnow.recorder.trace;

import java.nio.charset.StandardCharsets;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Project;
import winnow.recorder.link.ProtoWriter;

/** A Fact of proto/trace.proto, whose enums these follow in order. */
public final class Fact {
  /** What happened. */
  public enum Kind {
    UNKNOWN,
    CALL,
    BLOCK,
    USE,
    HOLD,
    INSTANCE,
    FIELD_READ,
    FIELD_WRITE,
    LOOK,
    LOOKUP,
    FRAME,
    FILE_KIND,
    FILE_SIZE,
    FILE_CONTENT,
    VARIABLE,
    PROPERTY,
    ALL_VARIABLES,
    ALL_PROPERTIES,
    PROCESS,
    CONNECTION,
    FILL,
    STATE_READ,
    OPAQUE,
    LIBRARY_CALL
  }

  /** What a look saw. */
  public enum Facet {
    NONE,
    NAME,
    METHODS,
    FIELDS,
    CONSTRUCTORS,
    ANNOTATIONS,
    STRUCTURE,
    DECLARATIONS,
    INTERCEPTED,
    FINAL_WRITTEN
  }

  /** Which members a look could see. */
  public enum Reach {
    ALL,
    PUBLIC,
    NOT_PLAIN_PRIVATE
  }

  final ProtoWriter message = new ProtoWriter();

  /** {@code method} is the one that is running, or 0. */
  public Fact(Kind kind, int method) {
    message.number(1, kind.ordinal()).number(2, method);
  }

  public Fact callee(int method) {
    message.number(3, method);
    return this;
  }

  public Fact name(String name) {
    message.text(4, name);
    return this;
  }

  /** Takes a name with dots or slashes. */
  public Fact type(String className) {
    return name(Project.internalName(className));
  }

  public Fact member(String member) {
    message.text(5, member);
    return this;
  }

  public Fact ranges(int... ranges) {
    message.numbers(6, ranges);
    return this;
  }

  public Fact value(byte[] value) {
    message.bytes(7, value);
    return this;
  }

  public Fact facet(Facet facet, Reach reach) {
    message.number(8, facet.ordinal()).number(9, reach.ordinal());
    return this;
  }

  public Fact holders(Iterable<String> holders) {
    message.texts(10, holders);
    return this;
  }

  public Fact aliases(Iterable<String> fields) {
    message.texts(13, fields);
    return this;
  }

  public Fact foreign() {
    message.flag(12, true);
    return this;
  }

  /** Equal for equal facts. */
  @DontInline
  String key() {
    return new String(message.toBytes(), StandardCharsets.ISO_8859_1);
  }
}
