package winnow.recorder.trace;

import java.io.IOException;
import java.util.List;
import winnow.recorder.link.Daemon;
import winnow.recorder.link.ProtoReader;
import winnow.recorder.link.ProtoWriter;
import winnow.recorder.link.RunFolder;

/** Sends the trace for as long as it can be trusted. After that, nothing is skipped or recorded. */
public final class Upload {
  /** Finds, before each chunk, what went unobserved. */
  public interface Auditor {
    void audit();
  }

  private final Daemon daemon;
  private final RunFolder run;
  private final Timeline timeline;
  private final Auditor auditor;
  private volatile boolean abandoned;
  private boolean hasResults;

  public Upload(Daemon daemon, RunFolder run, Timeline timeline, Auditor auditor) {
    this.daemon = daemon;
    this.run = run;
    this.timeline = timeline;
    this.auditor = auditor;
  }

  public List<ProtoReader> plan(ProtoWriter request) throws IOException {
    if (abandoned) {
      throw new IOException("the recording was abandoned");
    }
    return daemon.plan(request);
  }

  /** Takes TestResult messages. Until there are any, nothing is worth sending. */
  public synchronized void send(List<ProtoWriter> results) {
    hasResults |= !results.isEmpty();
    if (!hasResults) {
      return;
    }
    timeline.collect();
    auditor.audit();
    try {
      ProtoWriter chunk = timeline.trace.takeChunk(results);
      if (!abandoned) {
        daemon.trace(chunk);
      }
    } catch (IOException e) {
      abandon(e.getMessage());
    }
  }

  /** Waits until all that was sent is stored, or else discarded. */
  public synchronized void finish(boolean discard) {
    try {
      if (!abandoned) {
        daemon.closeSuite(discard);
      }
    } catch (IOException e) {
      abandon(e.getMessage());
    }
    abandoned |= discard;
  }

  /** Tells the user, in a clause, why tests run that need not. */
  public void note(String text) {
    run.note(text);
  }

  /** What was sent before stands: it was complete when it was sent. */
  public void abandon(String cause) {
    if (!abandoned) {
      abandoned = true;
      run.warn(cause);
    }
  }
}
