import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.Ignore;
import org.junit.experimental.ParallelComputer;
import org.junit.runner.Computer;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/**
 * Runs each class in the folder "out/shop" whose name ends in Test, and prints lines as Launch
 * does. The argument may be "parallel", "each" for a class at a time as build tools do it, or the
 * name of one test, such as {@code shop.CartTest#total[0]}.
 */
public final class LaunchJunit4 extends RunListener {
  private final Set<Description> spoilt = ConcurrentHashMap.newKeySet();
  private volatile boolean failed;

  public static void main(String[] arguments) throws ClassNotFoundException {
    String way = arguments.length == 0 ? "" : arguments[0];
    // Before JUnit starts, or else every test would depend on this search.
    Class<?>[] classes = testClasses();
    LaunchJunit4 listener = new LaunchJunit4();
    if (way.equals("each")) {
      RunNotifier notifier = new RunNotifier();
      notifier.addListener(listener);
      for (Class<?> type : classes) {
        Request.aClass(type).getRunner().run(notifier);
      }
    } else {
      JUnitCore core = new JUnitCore();
      core.addListener(listener);
      core.run(request(way, classes));
    }
    System.exit(listener.failed ? 1 : 0);
  }

  @Override
  public void testFailure(Failure failure) {
    failed = true;
    failure.getException().printStackTrace();
    spoilt.add(failure.getDescription());
    report(failure.getDescription(), "FAILED");
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    spoilt.add(failure.getDescription());
    report(failure.getDescription(), "ABORTED");
  }

  @Override
  public void testIgnored(Description test) {
    Ignore ignore = test.getAnnotation(Ignore.class);
    report(test, "SKIPPED " + (ignore == null ? "" : ignore.value()));
  }

  @Override
  public void testFinished(Description test) {
    if (!spoilt.remove(test)) {
      report(test, "SUCCESSFUL");
    }
  }

  private static Request request(String way, Class<?>[] classes) throws ClassNotFoundException {
    String[] parts = way.split("#");
    if (parts.length == 2) {
      return Request.method(load(parts[0]), parts[1]);
    }
    Computer computer = way.equals("parallel") ? new ParallelComputer(true, true) : new Computer();
    return Request.classes(computer, classes);
  }

  private static Class<?>[] testClasses() throws ClassNotFoundException {
    String[] files = new File("out/shop").list();
    Arrays.sort(files);
    List<Class<?>> classes = new ArrayList<>();
    for (String file : files) {
      if (file.matches("\\w+Test\\.class")) {
        classes.add(load("shop." + file.replace(".class", "")));
      }
    }
    return classes.toArray(new Class<?>[0]);
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return ClassLoader.getSystemClassLoader().loadClass(name);
  }

  private static void report(Description test, String outcome) {
    String method = test.getMethodName() == null ? "" : test.getMethodName().split("[\\[ ]")[0];
    System.out.println("test " + test.getClassName() + "#" + method + " " + outcome);
  }
}
