package winnow.refactorer;

import java.nio.file.Path;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.CompilationUnit;

/** A parsed file. Its path is relative to the project; only a target has places to refactor. */
record Source(Path file, String text, CompilationUnit unit, boolean target) {
  static Source of(ASTNode node) {
    return (Source) node.getRoot().getProperty(Source.class.getName());
  }

  static String text(ASTNode node) {
    return of(node).text.substring(node.getStartPosition(), Nodes.end(node));
  }

  /** The white space that starts the line on which a node starts. */
  static String indent(ASTNode node) {
    String text = of(node).text;
    int start = text.lastIndexOf('\n', node.getStartPosition()) + 1;
    int end = start;
    while (text.charAt(end) == ' ' || text.charAt(end) == '\t') {
      end++;
    }
    return text.substring(start, end);
  }

  /** Gives the later lines of the text of a node another indent. */
  static String reindent(String text, ASTNode node, String indent) {
    return text.replace("\n" + indent(node), "\n" + indent);
  }

  void attach() {
    unit.setProperty(Source.class.getName(), this);
  }

  int line(ASTNode node) {
    return unit.getLineNumber(node.getStartPosition());
  }

  String packageName() {
    return unit.getPackage() == null ? "" : unit.getPackage().getName().getFullyQualifiedName();
  }
}
