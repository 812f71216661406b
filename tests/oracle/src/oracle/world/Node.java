package oracle.world;

/** The objects that generated code works on. {@link Leaf} overrides some of the methods. */
public class Node {
  public final int id;
  public int size;
  public int rank;
  public long stamp;
  public byte tag;
  public String name;
  public Node next;
  public volatile int state;

  public Node(int id) {
    this.id = id;
  }

  public static int twice(int value) {
    return value * 2;
  }

  public int getSize() {
    return size;
  }

  public void setSize(int size) {
    this.size = size;
  }

  public int getRank() {
    return rank;
  }

  public void setRank(int rank) {
    this.rank = rank;
  }

  public final Node getNext() {
    return next;
  }

  public final int one() {
    return 1;
  }

  public int grow(int amount) {
    size += amount;
    return Effects.value(size);
  }
}
