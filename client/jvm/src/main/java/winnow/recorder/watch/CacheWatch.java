package winnow.recorder.watch;

import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.state.Beans;
import winnow.recorder.state.Heap;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.SharedState;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;

/**
 * Gives each key of a known cache a span, which every test that asks for the key includes. A
 * context's span also takes the beans that are made later, and a named store's span takes the rest
 * of each call that names it.
 */
final class CacheWatch {
  private static final class Context {
    final Span span;
    final Beans beans;
    final Set<Context> parents = ConcurrentHashMap.newKeySet();

    Context(Span span, Beans beans) {
      this.span = span;
      this.beans = beans;
    }
  }

  /** A call of a library's method, which has begun on this thread and not ended. */
  private static final class Call {
    final Call outer;

    /** The context whose beans are being made, by this call or an outer one; or null. */
    Context context;

    /** The innermost call that lasts as long as the use of a store, or null. */
    Call storeUser;

    /** Null unless this call is a user of stores. */
    Set<String> stores;

    int interludes;
    boolean isFirstMaker;

    Call(Call outer) {
      this.outer = outer;
      context = outer == null ? null : outer.context;
      storeUser = outer == null ? null : outer.storeUser;
    }
  }

  private final Jvm jvm;
  private final Timeline timeline;
  private final Inputs inputs;
  private final Heap heap;
  private final ThreadLocal<Call> calls = new ThreadLocal<>();
  private final Map<Object, Span> spans = new ConcurrentHashMap<>();
  private final Map<Object, Context> contexts = new ConcurrentHashMap<>();
  private final Map<Object, Context> registries = Collections.synchronizedMap(new WeakHashMap<>());

  CacheWatch(Jvm jvm, Timeline timeline, Inputs inputs, Heap heap) {
    this.jvm = jvm;
    this.timeline = timeline;
    this.inputs = inputs;
    this.heap = heap;
  }

  void keyAsked(Object key) {
    Call call = begin();
    Object known = key == null ? "" : key;
    String name = known instanceof String ? (String) known : known.getClass().getSimpleName();
    make(call, spanOf(known, name));
  }

  void contextAsked(Object key) {
    Call call = begin();
    if (!contexts.containsKey(key)) {
      Span span = timeline.trace.newSpan(Span.Kind.CACHED, "application context");
      // Its users are served by libraries, even if no code of theirs calls one.
      timeline.trace.add(span, timeline.trace.fact(new Fact(Fact.Kind.LIBRARY_CALL, 0)));
      contexts.putIfAbsent(key, new Context(span, new Beans(heap)));
    }
    Context context = contexts.get(key);
    if (call.context != null) {
      call.context.parents.add(context);
    }
    extend(call, context);
  }

  void registryMakesBean(Object registry) throws ReflectiveOperationException {
    Call call = begin();
    if (call.context != null) {
      registries.putIfAbsent(registry, call.context);
    }
    Context owner = contextOf(registry);
    if (owner != null && owner != call.context) {
      extend(call, owner);
    }
  }

  void beanMade(Object bean) {
    Call call = calls.get();
    if (call != null && call.context != null) {
      call.context.beans.add(bean);
    }
  }

  void storesMayAnswer() {
    useStores(begin());
  }

  /** {@code name} reads on from "the cached". */
  void storeNamed(String name) {
    Call call = calls.get();
    if (call != null && call.storeUser != null && call.storeUser.stores.add(name)) {
      call.storeUser.interludes++;
      timeline.beginInterlude(spanOf(name, name), true);
    }
  }

  void ends() throws ReflectiveOperationException {
    Call call = calls.get();
    if (call == null) {
      return; // It began before the recorder listened.
    }
    calls.set(call.outer);
    for (int i = 0; i < call.interludes; i++) {
      timeline.endInterlude();
    }
    if (call.isFirstMaker) {
      inputs.makers.remove(Thread.currentThread());
    }
    if (call.context != null && (call.outer == null || call.outer.context != call.context)) {
      touchBeans(call.context, new HashSet<>());
    }
  }

  private void touchBeans(Context context, Set<Context> done) throws ReflectiveOperationException {
    if (done.add(context)) {
      for (SharedState field : context.beans.fields()) {
        timeline.touch(field);
      }
      for (Context parent : context.parents) {
        touchBeans(parent, done);
      }
    }
  }

  private void extend(Call call, Context context) {
    call.context = context;
    useStores(call);
    make(call, context.span);
  }

  private static void useStores(Call call) {
    call.storeUser = call;
    call.stores = new HashSet<>();
  }

  private Call begin() {
    calls.set(new Call(calls.get()));
    return calls.get();
  }

  private void make(Call call, Span span) {
    call.isFirstMaker = inputs.makers.add(Thread.currentThread());
    call.interludes++;
    timeline.beginInterlude(span, true);
  }

  private Span spanOf(Object key, String name) {
    if (!spans.containsKey(key)) {
      spans.putIfAbsent(key, timeline.trace.newSpan(Span.Kind.CACHED, name));
    }
    return spans.get(key);
  }

  /** A registry that a context makes on demand names that context's as its parent. */
  private Context contextOf(Object registry) throws ReflectiveOperationException {
    Object level = registry;
    while (level != null && !registries.containsKey(level)) {
      level = jvm.memory.field(level, "parentBeanFactory");
    }
    return level == null ? null : registries.get(level);
  }
}
