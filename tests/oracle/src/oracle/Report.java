package oracle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import oracle.generate.Pair;

/** Prints each failure as it is found, and the totals at the end. */
final class Report {
  private static final double LEAST_PERCENT_PROVED = 90;
  private static final int MOST_SHOWN = 5;

  private final Options options;
  private final Map<String, Share> provedByEdit = new TreeMap<>();
  private final Map<String, Share> provedAlone = new TreeMap<>();
  private final Map<String, Share> exposedByFault = new TreeMap<>();
  private final Share proved = new Share();
  private final Share provedWithWork = new Share();
  private final Share exposed = new Share();
  private final Share promisedByPath = new Share();
  private int pairs;
  private int falseProofs;
  private int wrongEdits;
  private int crashes;
  private long runs;
  private long proofMicroseconds;

  private static final class Share {
    private long part;
    private long whole;

    void add(boolean counts) {
      part += counts ? 1 : 0;
      whole++;
    }

    double percent() {
      return whole == 0 ? 100 : 100.0 * part / whole;
    }

    @Override
    public String toString() {
      return whole == 0 ? "none" : String.format("%5.1f%% of %d", percent(), whole);
    }
  }

  Report(Options options) {
    this.options = options;
  }

  void addCrash(Pair pair) throws IOException {
    pairs++;
    crashes++;
    fail("crash", pair, "The prover failed, crashed or hung.");
  }

  void add(Trial trial) throws IOException {
    pairs++;
    runs += trial.runs;
    proofMicroseconds += trial.changes.stream().mapToLong(Change::microseconds).sum();
    if (!trial.proved) {
      promisedByPath.part += trial.promisedRuns;
      promisedByPath.whole += trial.runs;
    }
    if (trial.pair.isPreserving()) {
      addEdits(trial);
    } else {
      exposed.add(trial.difference != null);
      share(exposedByFault, trial.pair.fault()).add(trial.difference != null);
    }
    if (trial.refuted) {
      falseProofs++;
      fail("false-proof", trial.pair, findings(trial));
    }
  }

  private void addEdits(Trial trial) throws IOException {
    proved.add(trial.proved);
    if (trial.changes.stream().anyMatch(Change::hasProof)) {
      provedWithWork.add(trial.proved);
    }
    Set<String> edits = Set.copyOf(trial.pair.edits());
    for (String edit : edits) {
      share(provedByEdit, edit).add(trial.proved);
      if (edits.size() == 1) {
        share(provedAlone, edit).add(trial.proved);
      }
    }
    if (trial.difference != null) {
      wrongEdits++;
      fail("wrong-edit", trial.pair, findings(trial));
    } else if (!trial.proved) {
      keep("missed", trial.pair, findings(trial));
    }
  }

  private static Share share(Map<String, Share> shares, String name) {
    return shares.computeIfAbsent(name, key -> new Share());
  }

  private static String findings(Trial trial) {
    String changes = trial.changes.stream().map(Change::toString).collect(Collectors.joining("\n"));
    return trial.difference == null ? changes : changes + "\n" + trial.difference;
  }

  private String heading(String problem, Pair pair) {
    return String.format(
        "%s: --seed %d --first %d --pairs 1, edits %s, fault %s",
        problem, options.seed(), pair.number(), pair.edits(), pair.fault());
  }

  private void fail(String problem, Pair pair, String findings) throws IOException {
    System.out.println(heading(problem, pair));
    if (falseProofs + wrongEdits + crashes <= MOST_SHOWN) {
      System.out.printf("%s%n--- old%n%s--- new%n%s%n", findings, pair.before(), pair.after());
    }
    keep(problem, pair, findings);
  }

  private void keep(String problem, Pair pair, String findings) throws IOException {
    if (options.keep() == null) {
      return;
    }
    Path folder = options.keep().resolve(problem).resolve(pair.className());
    String file = pair.className() + ".java";
    Files.writeString(Files.createDirectories(folder.resolve("old")).resolve(file), pair.before());
    Files.writeString(Files.createDirectories(folder.resolve("new")).resolve(file), pair.after());
    Files.writeString(folder.resolve("findings"), heading(problem, pair) + "\n" + findings + "\n");
  }

  /** Prints the totals, and returns whether they pass. */
  boolean finish() {
    System.out.printf("%-32s %-18s %s%n", "preserving edit", "proved", "with no other edit");
    provedByEdit.forEach(
        (edit, all) -> System.out.printf("%-32s %-18s %s%n", edit, all, share(provedAlone, edit)));
    System.out.printf("%n%-32s %s%n", "fault", "exposed by execution");
    exposedByFault.forEach(Report::line);
    System.out.println();
    line("pairs", pairs);
    line("inputs run", runs);
    line("seconds in proofs", String.format("%.1f", proofMicroseconds / 1e6));
    line("preserving pairs proved", proved);
    line("  of those that needed a proof", provedWithWork);
    line("faults exposed", exposed);
    line("runs of the rest skipped by path", promisedByPath);
    line("false proofs", falseProofs);
    line("preserving edits that differ", wrongEdits);
    line("crashes of the prover", crashes);
    return falseProofs + wrongEdits + crashes == 0 && proved.percent() >= LEAST_PERCENT_PROVED;
  }

  private static void line(String label, Object value) {
    System.out.printf("%-32s %s%n", label, value);
  }
}
