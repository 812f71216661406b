package oracle;

import com.google.gson.Gson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Runs prove-bench on batches of pairs. */
final class Prover implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 120;

  private final Gson gson = new Gson();
  private final Path program;
  private final Path library;
  private final Map<String, byte[]> shared;
  private final Path before = Files.createTempFile("oracle-old", ".jar");
  private final Path after = Files.createTempFile("oracle-new", ".jar");
  private final Path output = Files.createTempFile("oracle", ".jsonl");

  /** `shared` are the project's classes that all pairs stand on. */
  Prover(Path program, Path library, Map<String, byte[]> shared) throws IOException {
    this.program = program;
    this.library = library;
    this.shared = shared;
  }

  /** Returns the changes by generated class. One on which the prover crashes or hangs has none. */
  Map<String, List<Change>> prove(List<Compiled> batch) throws IOException, InterruptedException {
    Map<String, List<Change>> changes = new HashMap<>();
    if (succeeds(batch)) {
      batch.forEach(compiled -> changes.put(compiled.pair().className(), new ArrayList<>()));
      for (String line : Files.readAllLines(output)) {
        Change change = gson.fromJson(line, Change.class);
        changes.get(Compiled.outermost(change.className())).add(change);
      }
    } else if (batch.size() > 1) {
      changes.putAll(prove(batch.subList(0, batch.size() / 2)));
      changes.putAll(prove(batch.subList(batch.size() / 2, batch.size())));
    }
    return changes;
  }

  private boolean succeeds(List<Compiled> batch) throws IOException, InterruptedException {
    pack(before, batch, Compiled::before);
    pack(after, batch, Compiled::after);
    Process process =
        new ProcessBuilder(
                List.of(program, before, after, library).stream().map(Path::toString).toList())
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
      process.destroyForcibly();
    }
    return process.waitFor() == 0;
  }

  private void pack(Path jar, List<Compiled> batch, Function<Compiled, Map<String, byte[]>> version)
      throws IOException {
    Map<String, byte[]> classes = new HashMap<>(shared);
    batch.forEach(compiled -> classes.putAll(version.apply(compiled)));
    try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      out.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey() + ".class"));
        out.write(entry.getValue());
      }
    }
  }

  @Override
  public void close() throws IOException {
    for (Path file : List.of(before, after, output)) {
      Files.deleteIfExists(file);
    }
  }
}
