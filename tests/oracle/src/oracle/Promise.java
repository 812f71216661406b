package oracle;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oracle.execute.MethodName;
import oracle.execute.Place;
import oracle.execute.Run;
import oracle.world.Leaf;
import org.objectweb.asm.Type;

/**
 * The runs of a pair that the proofs promise to behave the same. Proofs are modular, so a changed
 * method counts if it is entered from outside, from unchanged code or through a matched call. One
 * that was only inlined does not.
 */
final class Promise {
  private static final String LEAF = Type.getInternalName(Leaf.class);
  private static final Set<String> ABOUT_CODE = Set.of("CM", "CSFI", "DM");

  private final Set<String> probed;
  private final Calls calls;
  private final Map<MethodName, Change> changed = new HashMap<>();
  private final Set<MethodName> counted = new HashSet<>();
  private final List<Place> places = new ArrayList<>();
  private final List<Exemption> exemptions = new ArrayList<>();

  /** The promise is not for a run that reached all of these places, and had a Leaf if need be. */
  private record Exemption(BitSet places, boolean needsLeaf) {
    boolean appliesTo(Run run) {
      return (run.hadLeaf() || !needsLeaf) && places.stream().allMatch(run.reached()::get);
    }
  }

  Promise(Compiled compiled, List<Change> changes) {
    probed = compiled.before().keySet();
    calls = new Calls(compiled.before().values());
    for (Change change : changes) {
      if (ABOUT_CODE.contains(change.kind())) {
        changed.put(change.name(), change);
      } else if (isBeyondProof(change)) {
        exempt(List.of(), false);
      }
    }
    calls.methods().stream().filter(calls::isEntry).forEach(this::count);
  }

  // Selection has rules of its own for lookups and for the modifiers of members.
  private static boolean isBeyondProof(Change change) {
    boolean isOfMember = change.kind().equals("CD") && !change.method().isEmpty();
    return (isOfMember || change.kind().startsWith("LC")) && !change.verdict().equals("preserving");
  }

  /** The places that the old version needs probes at. */
  List<Place> places() {
    return places;
  }

  boolean isTotal() {
    return exemptions.isEmpty();
  }

  boolean covers(Run old) {
    return exemptions.stream().noneMatch(exemption -> exemption.appliesTo(old));
  }

  private void count(MethodName method) {
    if (!counted.add(method)) {
      return;
    }
    Change change = changed.get(method);
    if (change != null && change.verdict().equals("unproved")) {
      exempt(List.of(new Place(method, 0)), false);
    } else if (change == null || !change.hasProof()) {
      countCallees(calls.calleesOf(method));
    } else {
      for (Change.Divergence divergence : change.divergences()) {
        List<Place> all = divergence.places().stream().map(Change.Instruction::place).toList();
        exempt(all, divergence.receiver().equals(LEAF));
      }
      countCallees(change.matchedCalls().stream().map(Change.Call::callee).toList());
    }
  }

  private void countCallees(Collection<String> signatures) {
    for (MethodName method : calls.methods()) {
      if (signatures.contains(method.signature())) {
        count(method);
      }
    }
  }

  // The shared classes have no probes, so a place in them counts as reached.
  private void exempt(List<Place> all, boolean needsLeaf) {
    BitSet indices = new BitSet();
    for (Place place : all) {
      if (probed.contains(place.method().owner())) {
        if (!places.contains(place)) {
          places.add(place);
        }
        indices.set(places.indexOf(place));
      }
    }
    exemptions.add(new Exemption(indices, needsLeaf));
  }
}
