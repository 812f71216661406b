package winnow.recorder.watch;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import winnow.recorder.jvm.Project;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Fact.Facet;
import winnow.recorder.trace.Fact.Reach;
import winnow.recorder.trace.Timeline;

/**
 * Names of the project that the JVM itself goes by. A library may be linked against the project, as
 * a test dependency can be against the library that is being built. No proof covers its code, so
 * each of its references counts as a look.
 */
public final class LinkWatch {
  // Tags in the constant pool.
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int CALL_SITE = 18;

  private final Project project;
  private final Timeline timeline;
  private final Inputs inputs;
  private final boolean assertsByName;

  /**
   * {@code assertsByName} tells whether a flag turns assertions on or off for some classes only.
   */
  public LinkWatch(Project project, Timeline timeline, Inputs inputs, boolean assertsByName) {
    this.project = project;
    this.timeline = timeline;
    this.inputs = inputs;
    this.assertsByName = assertsByName;
  }

  public void projectClassLoaded(String name) {
    if (assertsByName) {
      timeline.trace.look(look(name, Facet.NAME, Reach.ALL));
    }
  }

  public void otherClassLoaded(ClassLoader loader, String name, byte[] bytes) {
    // ASM refuses versions that it does not know, though their constant pools read the same.
    byte[] readable = bytes.clone();
    readable[6] = readable[7] = 0;
    ClassReader reader = new ClassReader(readable);
    char[] buffer = new char[reader.getMaxStringLength()];
    // A class that was generated has no file, and follows what reflection showed its maker.
    if (!namesProject(reader, buffer) || loader.getResource(name + ".class") == null) {
      return;
    }
    for (int i = 1; i < reader.getItemCount(); i++) {
      String type = typeOf(reader, reader.getItem(i), buffer);
      if (isProject(type)) {
        linked(reader, reader.getItem(i), type, buffer);
      }
    }
    extended(reader.getSuperName());
    for (String implemented : reader.getInterfaces()) {
      extended(implemented);
    }
  }

  private boolean namesProject(ClassReader reader, char[] buffer) {
    for (int i = 1; i < reader.getItemCount(); i++) {
      if (isProject(typeOf(reader, reader.getItem(i), buffer))) {
        return true;
      }
    }
    return false;
  }

  /** The class of a constant, a member's owner, or what a call site makes; or null. */
  private static String typeOf(ClassReader reader, int item, char[] buffer) {
    int tag = item == 0 ? 0 : reader.readByte(item - 1);
    String name;
    if (tag == CLASS) {
      name = reader.readUTF8(item, buffer);
    } else if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) {
      name = reader.readClass(item, buffer);
    } else if (tag == CALL_SITE) {
      String descriptor = reader.readUTF8(nameAndType(reader, item) + 2, buffer);
      name = Type.getReturnType(descriptor).getInternalName();
    } else {
      return null;
    }
    return name.startsWith("[") ? Type.getType(name).getElementType().getInternalName() : name;
  }

  private static int nameAndType(ClassReader reader, int item) {
    return reader.getItem(reader.readUnsignedShort(item + 2));
  }

  private void linked(ClassReader reader, int item, String type, char[] buffer) {
    int tag = reader.readByte(item - 1);
    if (tag == CLASS) {
      seen(type, look(type, Facet.NAME, Reach.ALL));
      return;
    }
    String member = reader.readUTF8(nameAndType(reader, item), buffer);
    Facet facet = tag == FIELD ? Facet.FIELDS : ReflectionWatch.facetOfMethod(member);
    seen(type, look(type, facet, Reach.ALL).member(member));
  }

  private void extended(String type) {
    if (isProject(type)) {
      seen(type, look(type, Facet.DECLARATIONS, Reach.NOT_PLAIN_PRIVATE));
    }
  }

  private void seen(String type, Fact look) {
    timeline.trace.look(look);
    inputs.addForLibraries(new Fact(Fact.Kind.USE, 0).type(type));
  }

  private boolean isProject(String name) {
    return name != null && !name.startsWith("java/") && project.has(name);
  }

  private static Fact look(String type, Facet facet, Reach reach) {
    return new Fact(Fact.Kind.LOOK, 0).type(type).facet(facet, reach);
  }
}
