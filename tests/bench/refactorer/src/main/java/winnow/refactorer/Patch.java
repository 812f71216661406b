package winnow.refactorer;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.eclipse.jdt.core.dom.ASTNode;

/** Replacements in the text of one file. Insertions at one offset keep their order. */
final class Patch {
  private record Edit(int start, int end, String text) {}

  private final String original;
  private final List<Edit> edits = new ArrayList<>();

  Patch(Source source) {
    original = source.text();
  }

  void replace(int start, int end, String text) {
    edits.add(new Edit(start, end, text));
  }

  void replace(ASTNode node, String text) {
    replace(node.getStartPosition(), Nodes.end(node), text);
  }

  void insert(int offset, String text) {
    replace(offset, offset, text);
  }

  /** Takes the node's lines too, if nothing else is on them, and else the spaces after it. */
  void remove(ASTNode node) {
    int start = node.getStartPosition();
    int end = Nodes.end(node);
    int lineStart = original.lastIndexOf('\n', start) + 1;
    int lineEnd = original.indexOf('\n', end) + 1;
    if (lineEnd > 0
        && original.substring(lineStart, start).isBlank()
        && original.substring(end, lineEnd).isBlank()) {
      replace(lineStart, lineEnd, "");
    } else {
      replace(start, original.startsWith(" ", end) ? end + 1 : end, "");
    }
  }

  String text() {
    return text(0, original.length());
  }

  String text(ASTNode node) {
    return text(node.getStartPosition(), Nodes.end(node));
  }

  /** A stretch of the file, with the edits that lie in it. */
  String text(int start, int end) {
    edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    StringBuilder result = new StringBuilder();
    int done = start;
    for (Edit edit : edits) {
      if (edit.start >= start && edit.end <= end) {
        if (edit.start < done) {
          throw new Unwritable("two edits overlap");
        }
        result.append(original, done, edit.start).append(edit.text);
        done = edit.end;
      }
    }
    return result.append(original, done, end).toString();
  }
}
