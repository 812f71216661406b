package oracle.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import oracle.world.Leaf;
import oracle.world.Node;
import oracle.world.Subject;

/** The arguments and the heap of one run. Equal seeds give equal inputs, in fresh objects. */
public final class Input {
  private static final int[] INTS = {
    Integer.MIN_VALUE,
    Integer.MAX_VALUE,
    -Integer.MAX_VALUE,
    -1,
    0,
    1,
    31,
    32,
    33,
    64,
    100,
    127,
    128,
    -129,
    255,
    65536,
    (1 << 24) + 1,
    1 << 30
  };
  private static final long[] LONGS = {
    Long.MIN_VALUE, Long.MAX_VALUE, -1, 0, 1, 3, -7, 1L << 31, 1L << 32, (1L << 53) + 1
  };
  private static final double[] DOUBLES = {
    Double.NaN,
    Double.NaN,
    0.0,
    -0.0,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MAX_VALUE,
    Double.MIN_VALUE,
    1.0,
    -1.0,
    0.1,
    -2.5,
    1e16,
    3e9
  };
  private static final String[] STRINGS = {null, "", "a", new String("a"), "Aa", "BB", "null"};

  private final SplittableRandom random;
  private final Node[] nodes = new Node[3];
  private final int[] array;
  private final Subject subject;
  private final Object[] arguments;

  /** Makes the subject of a run. */
  interface Maker {
    Object make() throws ReflectiveOperationException;
  }

  Input(long seed, Maker maker) throws ReflectiveOperationException {
    random = new SplittableRandom(seed);
    makeNodes();
    array = new int[random.nextInt(6)];
    for (int i = 0; i < array.length; i++) {
      array[i] = nextInt();
    }
    Subject.count = nextInt();
    subject = (Subject) maker.make();
    subject.hits = nextInt();
    subject.total = nextInt();
    subject.mean = nextDouble();
    subject.last = nextNode();
    subject.signal = nextInt();
    arguments = makeArguments();
  }

  private void makeNodes() {
    boolean leaves = random.nextBoolean();
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = leaves && random.nextBoolean() ? new Leaf(nextInt()) : new Node(nextInt());
    }
    for (Node node : nodes) {
      node.size = nextInt();
      node.rank = nextInt();
      node.stamp = LONGS[random.nextInt(LONGS.length)];
      node.name = nextString();
      node.next = nextNode();
    }
  }

  // In the order of Variable.PARAMETERS.
  private Object[] makeArguments() {
    int x = nextInt();
    Object[] objects = {nextNode(), nextNode(), nextString(), subject, array, x};
    return new Object[] {
      x,
      random.nextInt(6) == 0 ? x : nextInt(),
      LONGS[random.nextInt(LONGS.length)],
      nextDouble(),
      (float) nextDouble(),
      random.nextBoolean(),
      (char) nextInt(),
      (byte) nextInt(),
      nextString(),
      objects[random.nextInt(objects.length)],
      nextNode(),
      nextNode(),
      random.nextInt(10) == 0 ? null : array
    };
  }

  private int nextInt() {
    return random.nextInt(3) == 0 ? INTS[random.nextInt(INTS.length)] : random.nextInt(-3, 9);
  }

  private double nextDouble() {
    return DOUBLES[random.nextInt(DOUBLES.length)];
  }

  private String nextString() {
    return STRINGS[random.nextInt(STRINGS.length)];
  }

  private Node nextNode() {
    return random.nextInt(8) == 0 ? null : nodes[random.nextInt(nodes.length)];
  }

  Subject subject() {
    return subject;
  }

  Object[] arguments() {
    return arguments;
  }

  /** Every mutable object. */
  List<Object> roots() {
    List<Object> roots = new ArrayList<>(List.of(subject, array));
    roots.addAll(List.of(nodes));
    return roots;
  }

  boolean hasLeaf() {
    return roots().stream().anyMatch(Leaf.class::isInstance);
  }

  /** Changes most of the heap. */
  public void disturb() {
    Subject.count++;
    subject.hits += 2;
    subject.total--;
    subject.signal++;
    subject.last = nextNode();
    for (Node node : nodes) {
      node.size++;
      node.rank ^= 1;
      node.next = nextNode();
    }
    for (int i = 0; i < array.length; i++) {
      array[i]++;
    }
  }

  /** A digest of the heap, so that a write that moves past a call shows. */
  int checksum() {
    int sum = ((Subject.count * 31 + subject.hits) * 31 + subject.total) * 31 + subject.signal;
    for (Node node : nodes) {
      sum = ((sum * 31 + node.size) * 31 + node.rank) * 31 + node.state;
    }
    for (int element : array) {
      sum = sum * 31 + element;
    }
    return sum;
  }
}
