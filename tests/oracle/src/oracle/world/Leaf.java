package oracle.world;

/** A node whose accessors for its size are not what they seem. */
public final class Leaf extends Node {
  public Leaf(int id) {
    super(id);
  }

  @Override
  public int getSize() {
    return size + 1;
  }

  @Override
  public void setSize(int size) {
    this.size = size & 15;
  }

  @Override
  public int grow(int amount) {
    rank -= amount;
    return Effects.risky(rank);
  }
}
