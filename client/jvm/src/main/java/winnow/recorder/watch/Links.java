package winnow.recorder.watch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Where absolute paths lead, whether or not anything is there. */
final class Links {
  /** Linux gives up after as many. */
  private static final int LINK_LIMIT = 40;

  private Links() {}

  /** Returns the path itself if it cannot be followed, as in a cycle. */
  static String follow(String path) {
    try {
      return follow(new File(path).toPath(), LINK_LIMIT).toString();
    } catch (IOException | InvalidPathException unresolved) {
      return path;
    }
  }

  private static Path follow(Path path, int linksLeft) throws IOException {
    if (path.getParent() == null || Files.exists(path)) {
      return path.toRealPath();
    }
    if (!Files.isSymbolicLink(path)) {
      return follow(path.getParent(), linksLeft).resolve(path.getFileName());
    }
    if (linksLeft == 0) {
      throw new IOException("too many links");
    }
    return follow(path.resolveSibling(Files.readSymbolicLink(path)), linksLeft - 1);
  }

  /** Leaves the last name as it is, though it may be a link's. */
  static String followToFolderOf(String path) {
    File file = new File(path);
    String folder = file.getParent();
    return folder == null ? path : new File(follow(folder), file.getName()).getPath();
  }
}
