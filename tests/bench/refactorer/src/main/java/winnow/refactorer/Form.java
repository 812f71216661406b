package winnow.refactorer;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ASTNode;

/**
 * One form of a kind of refactoring: a way to list its places, and an adapter that edits one and
 * describes what it did. No adapter checks that behaviour is kept, or that the result compiles.
 */
record Form<T extends ASTNode>(
    String kind,
    String name,
    Function<Project, Stream<T>> finder,
    BiFunction<T, Change, String> adapter) {

  record Place(ASTNode node, Function<Change, String> edit) {}

  List<Place> places(Project project) {
    return finder
        .apply(project)
        .map(node -> new Place(node, change -> adapter.apply(node, change)))
        .toList();
  }
}
