package oracle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import oracle.generate.Catalogue;
import oracle.generate.Generator;
import oracle.generate.Pair;

/** Generates pairs of programs, has them proved, and runs them to see whether the proofs hold. */
public final class Main {
  private static final int BATCH = 500;
  private static final Path CLASSES = Path.of(System.getProperty("oracle.classes"));

  private final Options options;
  private final Report report;
  private final Catalogue catalogue =
      new Catalogue(Path.of(System.getProperty("oracle.catalogue")));
  private final Javac javac = new Javac(CLASSES);
  private final Map<String, byte[]> lazy = readWorld("Lazy", "Lazy$Heir", "Lazy$Fragile");

  private Main(Options options) throws IOException {
    this.options = options;
    report = new Report(options);
  }

  public static void main(String[] arguments)
      throws InterruptedException, ReflectiveOperationException {
    if (List.of(arguments).contains("--help")) {
      System.out.print(Options.USAGE);
      return;
    }
    try {
      System.exit(new Main(Options.parse(arguments)).run() ? 0 : 1);
    } catch (IllegalArgumentException | IOException problem) {
      System.err.println("error: " + problem.getMessage());
      System.exit(2);
    }
  }

  private boolean run() throws IOException, InterruptedException, ReflectiveOperationException {
    Map<String, byte[]> shared = readWorld("Subject", "Node", "Leaf");
    shared.putAll(lazy);
    int end = options.first() + options.pairs();
    try (Prover prover = new Prover(options.prover(), CLASSES, shared)) {
      for (int first = options.first(); first < end; first += BATCH) {
        judge(prover, generate(first, Math.min(end, first + BATCH)));
      }
    }
    return report.finish();
  }

  private List<Pair> generate(int first, int end) {
    return IntStream.range(first, end)
        .mapToObj(number -> Generator.generate(catalogue, options.seed(), number))
        .toList();
  }

  private void judge(Prover prover, List<Pair> pairs)
      throws IOException, InterruptedException, ReflectiveOperationException {
    List<Compiled> batch = javac.compile(pairs);
    Map<String, List<Change>> answers = prover.prove(batch);
    for (Compiled compiled : batch) {
      List<Change> changes = answers.get(compiled.pair().className());
      if (changes == null) {
        report.addCrash(compiled.pair());
      } else {
        Trial trial = new Trial(compiled, changes, lazy);
        trial.execute(options.seed());
        report.add(trial);
      }
    }
  }

  private static Map<String, byte[]> readWorld(String... simpleNames) throws IOException {
    Map<String, byte[]> classes = new HashMap<>();
    for (String simpleName : simpleNames) {
      String name = "oracle/world/" + simpleName;
      classes.put(name, Files.readAllBytes(CLASSES.resolve(name + ".class")));
    }
    return classes;
  }
}
