import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs every test under a class folder in name order and writes each method's outcome. */
public final class RunTests implements TestExecutionListener {
  private final Map<String, Boolean> passed = new ConcurrentSkipListMap<>();
  private volatile TestPlan plan;

  public static void main(String[] args) throws IOException {
    RunTests outcomes = new RunTests();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClasspathRoots(Set.of(Path.of(args[0]))))
                .configurationParameter(
                    "junit.jupiter.testclass.order.default",
                    "org.junit.jupiter.api.ClassOrderer$ClassName")
                .configurationParameter(
                    "junit.jupiter.testmethod.order.default",
                    "org.junit.jupiter.api.MethodOrderer$MethodName")
                .build(),
            outcomes);
    StringBuilder lines = new StringBuilder();
    outcomes.passed.forEach((test, ok) -> lines.append(ok ? "pass " : "fail ").append(test + "\n"));
    Files.writeString(Path.of(args[1]), lines);
    System.exit(outcomes.passed.containsValue(false) ? 1 : 0);
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionFinished(TestIdentifier node, TestExecutionResult result) {
    boolean ok = result.getStatus() != TestExecutionResult.Status.FAILED;
    note(node, ok);
    if (!ok) {
      plan.getDescendants(node).forEach(child -> note(child, false));
    }
  }

  private void note(TestIdentifier node, boolean ok) {
    methodOf(node).ifPresent(test -> passed.merge(test, ok, Boolean::logicalAnd));
  }

  private Optional<String> methodOf(TestIdentifier node) {
    if (node.getSource().orElse(null) instanceof MethodSource method) {
      String owner = method.getClassName();
      return Optional.of(
          owner.substring(owner.lastIndexOf('.') + 1) + "#" + method.getMethodName());
    }
    return plan.getParent(node).flatMap(this::methodOf);
  }
}
