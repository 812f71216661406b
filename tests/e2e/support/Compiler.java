import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import javax.tools.ToolProvider;

/** Runs javac for each line of arguments, parted by tabs, and answers with its exit status. */
public final class Compiler {
  private Compiler() {}

  public static void main(String[] none) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      System.out.println(
          ToolProvider.getSystemJavaCompiler().run(null, System.err, System.err, line.split("\t")));
    }
  }
}
