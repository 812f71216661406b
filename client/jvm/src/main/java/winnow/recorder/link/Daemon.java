package winnow.recorder.link;

import java.io.EOFException;
import java.io.IOException;
import java.util.List;

/** The recorder's side of proto/protocol.proto. Each exception has a message for the user. */
public final class Daemon implements AutoCloseable {
  private static final int PROTOCOL_VERSION = 1;

  /** Goes up whenever the recorder observes more, so that older records justify no skip. */
  private static final int RECORDER_VERSION = 2;

  private static final int HELLO = 1;
  private static final int OPEN_SUITE = 6;
  private static final int PLAN = 7;
  private static final int TRACE = 8;
  private static final int CLOSE_SUITE = 9;
  private static final int FAILURE = 15;
  private static final int FORK = 23;
  private static final int FORKS_ENDED = 24;

  /** The one answer whose field is not that of its request. */
  private static final int FORK_ADVICE = 24;

  private final RunFolder run;
  private Transport transport;
  private boolean answerDue;

  public Daemon(RunFolder run) {
    this.run = run;
  }

  /** Takes a ForkRequest, less its run and version, and returns ForkAdvice. */
  public ProtoReader adviseOnForks(ProtoWriter request) throws IOException {
    greet();
    request.bytes(1, run.runId()).number(2, RECORDER_VERSION);
    return exchange(FORK, request, true).message(FORK_ADVICE);
  }

  /** Takes ForksEnded, less its run. */
  public void endForks(ProtoWriter request) throws IOException {
    greet();
    exchange(FORKS_ENDED, request.bytes(1, run.runId()), true);
  }

  /** Takes a Jvm message and returns SuiteOpened. */
  public ProtoReader openSuite(ProtoWriter jvm) throws IOException {
    greet();
    ProtoWriter request =
        new ProtoWriter().bytes(1, run.runId()).message(2, jvm).number(3, RECORDER_VERSION);
    return exchange(OPEN_SUITE, request, true).message(OPEN_SUITE);
  }

  /** Takes a PlanRequest, less its why_all, and returns its Decision messages. */
  public List<ProtoReader> plan(ProtoWriter request) throws IOException {
    request.text(4, run.whyAll());
    return exchange(PLAN, request, true).message(PLAN).messages(1);
  }

  /** Does not wait for the answer: the daemon works on the chunk while the next tests run. */
  public void trace(ProtoWriter chunk) throws IOException {
    exchange(TRACE, chunk, false);
  }

  public void closeSuite(boolean discard) throws IOException {
    exchange(CLOSE_SUITE, new ProtoWriter().flag(1, discard), true);
  }

  /** For a JVM that outlives its tests, whose suite the daemon would otherwise keep in memory. */
  @Override
  public synchronized void close() {
    try {
      if (transport != null) {
        transport.close();
      }
    } catch (IOException expected) {
      // Nothing more was to be sent.
    }
  }

  private void greet() throws IOException {
    exchange(HELLO, new ProtoWriter().number(1, PROTOCOL_VERSION), true);
  }

  /** Returns the Response, if it is to be waited for. */
  private synchronized ProtoReader exchange(int kind, ProtoWriter body, boolean wait)
      throws IOException {
    // A test may leave its thread interrupted, which would close the channel.
    boolean interrupted = Thread.interrupted();
    try {
      if (answerDue) {
        receive();
      }
      connect().send(new ProtoWriter().message(kind, body).toFrame());
      answerDue = true;
      return wait ? receive() : null;
    } catch (Refusal refusal) {
      throw refusal;
    } catch (IOException e) {
      String cause = e instanceof EOFException ? "it closed the connection" : e.getMessage();
      throw new IOException("lost the daemon: " + cause, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Transport connect() throws IOException {
    if (transport == null) {
      try {
        transport = new SocketTransport(run);
      } catch (ReflectiveOperationException noUnixSockets) {
        transport = new RelayTransport(run);
      }
    }
    return transport;
  }

  private ProtoReader receive() throws IOException {
    answerDue = false;
    ProtoReader response = ProtoReader.readFrame(transport.answers());
    if (response.has(FAILURE)) {
      throw new Refusal(response.message(FAILURE).text(2));
    }
    return response;
  }

  private static final class Refusal extends IOException {
    private static final long serialVersionUID = 1;

    Refusal(String message) {
      super(message);
    }
  }
}
