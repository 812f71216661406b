package winnow.recorder.watch;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;

/** Gives each key of a known cache a span, which every test that asks for the key includes. */
public final class CacheWatch {
  private final Timeline timeline;
  private final Map<Object, Span> spans = new ConcurrentHashMap<>();

  public CacheWatch(Timeline timeline) {
    this.timeline = timeline;
  }

  public void begins(Object key) {
    Object known = key == null ? "" : key;
    if (!spans.containsKey(known)) {
      String name = known instanceof String ? (String) known : known.getClass().getSimpleName();
      spans.putIfAbsent(known, timeline.trace.newSpan(Span.Kind.CACHED, name));
    }
    timeline.beginInterlude(spans.get(known), true);
  }

  public void ends() {
    timeline.endInterlude();
  }
}
