package winnow.recorder.watch;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.channels.NetworkChannel;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.jvm.Caller;
import winnow.recorder.jvm.Children;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.probe.Probes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Timeline;

/** Processes that tests start or speak to, where project code may run unseen. */
public final class PeerWatch {
  private final Jvm jvm;
  private final Timeline timeline;
  private final String runFolder;

  /** The ports, and paths of Unix sockets, that this JVM has bound. */
  private final Set<Object> own = ConcurrentHashMap.newKeySet();

  /** The names under which other processes were connected to. A pool may keep such a connection. */
  private final Map<SocketAddress, String> outside = new ConcurrentHashMap<>();

  public PeerWatch(Jvm jvm, Timeline timeline, String runFolder) {
    this.jvm = jvm;
    this.timeline = timeline;
    this.runFolder = runFolder;
  }

  /** Returns the child's environment without the recorder, or null if it does not have it. */
  public Map<String, String> processStarts(String[] command, Map<String, String> environment) {
    Caller caller = jvm.nearestCaller();
    if (!caller.has(Habit.SERVES_THE_BUILD) && !caller.has(Habit.STARTS_ITS_OWN_TOOL)) {
      add(Fact.Kind.PROCESS, command[0]);
    }
    return Children.withoutRecorder(command, environment, runFolder);
  }

  public void bound(Object server) throws IOException {
    SocketAddress address;
    if (server instanceof ServerSocket) {
      address = ((ServerSocket) server).getLocalSocketAddress();
    } else if (server instanceof DatagramSocket) {
      address = ((DatagramSocket) server).getLocalSocketAddress();
    } else {
      address = ((NetworkChannel) server).getLocalAddress();
    }
    if (address != null) {
      own.add(endpointOf(address));
    }
  }

  /** Takes an address or a packet. */
  public void connects(Object target) throws IOException {
    if (target instanceof DatagramPacket && ((DatagramPacket) target).getAddress() != null) {
      connects(((DatagramPacket) target).getSocketAddress());
    }
    if (!(target instanceof SocketAddress)) {
      return;
    }
    SocketAddress address = (SocketAddress) target;
    if (own.contains(endpointOf(address)) && isOnThisMachine(address)) {
      return;
    }
    if (!jvm.nearestCaller().has(Habit.SERVES_THE_BUILD)) {
      outside.put(address, nameOf(address));
      add(Fact.Kind.CONNECTION, nameOf(address));
    }
  }

  /** Takes a channel, or a socket's stream. */
  public void socketWrites(Object writer) throws ReflectiveOperationException {
    if (outside.isEmpty()) {
      return;
    }
    for (String holder : new String[] {"remoteAddress", "parent", "this$0", "socket"}) {
      Object peer = jvm.memory.field(writer, holder);
      peer = peer instanceof Socket ? ((Socket) peer).getRemoteSocketAddress() : peer;
      if (peer instanceof SocketAddress && outside.containsKey(peer)) {
        add(Fact.Kind.CONNECTION, outside.get(peer));
      }
    }
  }

  private void add(Fact.Kind kind, String name) {
    timeline.add(new Fact(kind, Probes.runningMethod()).name(name));
  }

  private static Object endpointOf(SocketAddress address) {
    return address instanceof InetSocketAddress
        ? (Object) ((InetSocketAddress) address).getPort()
        : address.toString();
  }

  private static boolean isOnThisMachine(SocketAddress address) throws IOException {
    if (!(address instanceof InetSocketAddress)) {
      return true;
    }
    InetAddress host = ((InetSocketAddress) address).getAddress();
    return host != null
        && (host.isLoopbackAddress()
            || host.isAnyLocalAddress()
            || NetworkInterface.getByInetAddress(host) != null);
  }

  private static String nameOf(SocketAddress address) {
    if (!(address instanceof InetSocketAddress)) {
      return address.toString();
    }
    String host = ((InetSocketAddress) address).getHostString();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + endpointOf(address);
  }
}
