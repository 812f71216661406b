import java.nio.file.Paths;
import java.util.Collections;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs what JUnit's selectors in the arguments name, or else each class in the folder "out" whose
 * name ends in Test, by name. Prints a line for each outcome.
 */
public final class Launch implements TestExecutionListener {
  private boolean failed;

  public static void main(String[] selectors) {
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .configurationParameter(
                "junit.jupiter.testclass.order.default",
                "org.junit.jupiter.api.ClassOrderer$ClassName");
    for (String selector : selectors) {
      request.selectors(DiscoverySelectors.parse(selector).get());
    }
    if (selectors.length == 0) {
      request
          .selectors(
              DiscoverySelectors.selectClasspathRoots(Collections.singleton(Paths.get("out"))))
          .filters(ClassNameFilter.includeClassNamePatterns(".*Test"));
    }
    Launch listener = new Launch();
    LauncherFactory.create().execute(request.build(), listener);
    System.exit(listener.failed ? 1 : 0);
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    report(test, "SKIPPED " + reason);
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (result.getStatus() == TestExecutionResult.Status.FAILED) {
      failed = true;
      result.getThrowable().ifPresent(Throwable::printStackTrace);
    }
    report(test, result.getStatus().toString());
  }

  private static void report(TestIdentifier test, String outcome) {
    Object source = test.getSource().orElse(null);
    if (source instanceof MethodSource) {
      MethodSource method = (MethodSource) source;
      System.out.printf("test %s#%s %s%n", method.getClassName(), method.getMethodName(), outcome);
    } else if (test.isTest()) {
      System.out.printf("test shop.%s %s%n", test.getDisplayName().replace(' ', '_'), outcome);
    }
  }
}
