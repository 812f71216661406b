import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;

/**
 * Hands its arguments to TestNG's command line, and prints lines as Launch does. Unless they name a
 * suite's file, it adds each class in the folder "out/shop" whose name ends in Test.
 */
public final class LaunchTestNg extends TestListenerAdapter {
  public static void main(String[] given) {
    List<String> arguments = new ArrayList<>(Arrays.asList("-listener", "LaunchTestNg"));
    if (given.length == 0 || !given[given.length - 1].endsWith(".xml")) {
      arguments.addAll(Arrays.asList("-usedefaultlisteners", "false", "-testclass", classes()));
    }
    arguments.addAll(Arrays.asList(given));
    TestNG.main(arguments.toArray(new String[0]));
  }

  @Override
  public void onTestSuccess(ITestResult result) {
    report(result, "SUCCESSFUL");
  }

  @Override
  public void onTestFailure(ITestResult result) {
    result.getThrowable().printStackTrace();
    report(result, "FAILED");
  }

  @Override
  public void onTestSkipped(ITestResult result) {
    Throwable cause = result.getThrowable();
    report(result, "SKIPPED " + (cause == null ? "" : cause.getMessage()));
  }

  private static String classes() {
    String[] files = new File("out/shop").list();
    Arrays.sort(files);
    List<String> names = new ArrayList<>();
    for (String file : files) {
      if (file.matches("\\w+Test\\.class")) {
        names.add("shop." + file.replace(".class", ""));
      }
    }
    return String.join(",", names);
  }

  private static void report(ITestResult result, String outcome) {
    String test = result.getTestClass().getName() + "#" + result.getMethod().getMethodName();
    System.out.println("test " + test + " " + outcome);
  }
}
