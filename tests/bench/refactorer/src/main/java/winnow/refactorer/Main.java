package winnow.refactorer;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Applies refactorings on request. Its arguments are the project's folder, the encoding, and three
 * lists of paths: the sources to refactor, the sources that use them, and the libraries.
 *
 * <p>It prints a line {@code KIND, FORM, PLACES} for each form, and an empty one. Then it reads
 * requests {@code FORM, PLACE, SEED, FOLDER}. For each it edits the copy of the project in FOLDER
 * and answers {@code FILE, LINE, DESCRIPTION}, or with an empty line if it cannot write the edit.
 * Tabs part the fields.
 */
public final class Main {
  private static final List<Form<?>> FORMS =
      List.of(
          new Form<>("rename", "rename method", Rename::methods, Rename::apply),
          new Form<>("rename", "rename field", Rename::fields, Rename::apply),
          new Form<>("rename", "rename class", Rename::classes, Rename::type),
          new Form<>("rename", "rename variable", Rename::locals, Rename::apply),
          new Form<>("move", "move method", MoveMember::methods, MoveMember::apply),
          new Form<>("move", "move field", MoveMember::fields, MoveMember::apply),
          new Form<>("move", "move class", MoveClass::places, MoveClass::apply),
          new Form<>("pull up", "pull up method", PullUp::methods, PullUp::apply),
          new Form<>("pull up", "pull up field", PullUp::fields, PullUp::apply),
          new Form<>(
              "extract method",
              "extract statements",
              ExtractMethod::starts,
              ExtractMethod::statements),
          new Form<>(
              "extract method",
              "extract expression",
              ExtractMethod::values,
              ExtractMethod::expression),
          new Form<>("inline method", "inline one call", InlineMethod::calls, InlineMethod::one),
          new Form<>(
              "inline method", "inline every call", InlineMethod::methods, InlineMethod::all),
          new Form<>(
              "extract variable",
              "extract variable",
              ExtractVariable::places,
              ExtractVariable::apply),
          new Form<>(
              "inline variable", "inline variable", InlineVariable::places, InlineVariable::apply),
          new Form<>(
              "invert condition",
              "invert condition",
              InvertCondition::places,
              InvertCondition::apply));

  private Main() {}

  public static void main(String[] arguments) throws IOException {
    Project project =
        new Project(
            Path.of(arguments[0]),
            Charset.forName(arguments[1]),
            paths(arguments[2]),
            paths(arguments[3]),
            paths(arguments[4]));
    PrintStream out = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    Map<String, List<Form.Place>> places = new LinkedHashMap<>();
    for (Form<?> form : FORMS) {
      places.put(form.name(), form.places(project));
      out.println(form.kind() + "\t" + form.name() + "\t" + places.get(form.name()).size());
    }
    out.println();
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String[] request = line.split("\t", 4);
      Form.Place place = places.get(request[0]).get(Integer.parseInt(request[1]));
      Change change = new Change(project, new Random(Long.parseLong(request[2])));
      out.println(apply(place, change, Path.of(request[3])));
    }
  }

  private static String apply(Form.Place place, Change change, Path folder) throws IOException {
    try {
      String description = place.edit().apply(change);
      change.write(folder);
      Source source = Source.of(place.node());
      return source.file() + "\t" + source.line(place.node()) + "\t" + brief(description);
    } catch (Unwritable e) {
      return "";
    }
  }

  private static String brief(String description) {
    String line = description.replaceAll("[\\s\\v]+", " ");
    return line.length() <= 100 ? line : line.substring(0, 97) + "...";
  }

  private static List<Path> paths(String list) {
    List<Path> paths = new ArrayList<>();
    for (String path : list.split(":")) {
      if (!path.isEmpty()) {
        paths.add(Path.of(path));
      }
    }
    return paths;
  }
}
