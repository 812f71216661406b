package oracle.generate;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The grammar of generated programs, the preserving edits and the faults. See README.md. */
public final class Catalogue {
  private final Map<String, List<Rule>> formsBySort = new HashMap<>();
  private final Map<String, List<Rule>> editsByName = new TreeMap<>();
  private final Map<String, List<Rule>> faultsByName = new TreeMap<>();

  // The latest heading and `old` line.
  private String sort;
  private Set<Permission> needs;
  private Template old;

  public Catalogue(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().toList()) {
        read(file);
      }
    }
  }

  List<Rule> forms(String wanted) {
    List<Rule> forms = formsBySort.get(wanted);
    if (forms == null) {
      throw new IllegalArgumentException("the catalogue has no form of the sort '" + wanted + "'");
    }
    return forms;
  }

  /** A list of rules for each kind of edit. */
  List<List<Rule>> edits() {
    return List.copyOf(editsByName.values());
  }

  List<List<Rule>> faults() {
    return List.copyOf(faultsByName.values());
  }

  private void read(Path file) throws IOException {
    for (String line : Files.readString(file).replaceAll("\n +", " ").split("\n")) {
      try {
        if (line.startsWith("[")) {
          readHeading(line.substring(1, line.length() - 1).split(" "));
        } else if (!line.isEmpty() && !line.startsWith("//")) {
          String[] halves = (line + " ").split(" +", 2);
          readEntry(halves[0], halves[1].strip());
        }
      } catch (IllegalArgumentException cause) {
        throw new IOException(file + ": " + cause.getMessage() + " in: " + line, cause);
      }
    }
  }

  private void readHeading(String[] words) {
    sort = words[0];
    needs = EnumSet.noneOf(Permission.class);
    for (int i = 1; i < words.length; i++) {
      needs.add(Permission.valueOf(words[i].toUpperCase(Locale.ROOT)));
    }
  }

  private void readEntry(String keyword, String text) {
    switch (keyword) {
      case "each" -> Stream.of(text.split(" +")).forEach(word -> addForm(1, word));
      case "old" -> old = Template.parse(text);
      case "same" -> addEdit(editsByName, text);
      case "fault" -> addEdit(faultsByName, text);
      default -> addForm(Integer.parseInt(keyword), text);
    }
  }

  private void addForm(int weight, String text) {
    Template template = Template.parse(text);
    Rule form = new Rule(null, sort, needs, template, template);
    formsBySort
        .computeIfAbsent(sort, key -> new ArrayList<>())
        .addAll(Collections.nCopies(weight, form));
  }

  private void addEdit(Map<String, List<Rule>> rules, String text) {
    String[] halves = text.split(": *", 2);
    if (halves.length < 2 || old == null) {
      throw new IllegalArgumentException("an edit needs a name, and an `old` line before it");
    }
    String[] names = halves[0].split("/");
    Rule rule = new Rule(names[0], sort, needs, old, Template.parse(halves[1]));
    for (Rule way : List.of(rule, rule.reversed(names[names.length - 1]))) {
      rules.computeIfAbsent(way.name(), key -> new ArrayList<>()).add(way);
    }
  }
}
