package oracle.execute;

import java.util.BitSet;
import java.util.List;

/** What one version did on one input. `reached` holds the indices of the places. */
public record Run(List<Object> journal, boolean ended, BitSet reached, boolean hadLeaf) {
  public boolean behavesLike(Run other) {
    return ended == other.ended && journal.equals(other.journal);
  }
}
