package oracle;

import java.nio.file.Files;
import java.nio.file.Path;

/** The command line. `keep` may be null. */
record Options(Path prover, int first, int pairs, long seed, Path keep) {
  static final String USAGE =
      """
      usage: tests/oracle/run --prover PATH [--pairs N] [--seed S] [--first N] [--keep DIR]

        --prover  the program prove-bench
        --pairs   how many pairs of programs to generate (1500)
        --seed    which series of pairs (1)
        --first   the number of the first pair in the series (0)
        --keep    a folder for the sources of failures, and of edits that were not proved
      """;

  static Options parse(String[] arguments) {
    Path prover = null;
    Path keep = null;
    int first = 0;
    int pairs = 1500;
    long seed = 1;
    for (int i = 0; i < arguments.length; i += 2) {
      if (i + 1 == arguments.length) {
        throw new IllegalArgumentException("'" + arguments[i] + "' needs a value");
      }
      String value = arguments[i + 1];
      switch (arguments[i]) {
        case "--prover" -> prover = Path.of(value).toAbsolutePath();
        case "--keep" -> keep = Path.of(value);
        case "--first" -> first = Integer.parseInt(value);
        case "--pairs" -> pairs = Integer.parseInt(value);
        case "--seed" -> seed = Long.parseLong(value);
        default -> throw new IllegalArgumentException("unknown option '" + arguments[i] + "'");
      }
    }
    if (prover == null || !Files.isExecutable(prover)) {
      throw new IllegalArgumentException("--prover must name a program");
    }
    if (first < 0 || pairs < 1) {
      throw new IllegalArgumentException("--first must be 0 or more, and --pairs 1 or more");
    }
    return new Options(prover, first, pairs, seed, keep);
  }
}
