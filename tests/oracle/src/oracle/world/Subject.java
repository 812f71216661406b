package oracle.world;

/** The superclass of every generated class: fields that can be read with no null check. */
public class Subject {
  public static int count;

  public final int limit = count;
  public int hits;
  public int total;
  public double mean;
  public Node last;
  public volatile int signal;
}
