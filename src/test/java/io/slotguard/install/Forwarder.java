package io.slotguard.install;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Passes TCP connections on to loopback ports in turn, as kube-proxy does for a Service. */
final class Forwarder implements AutoCloseable {
  private final ServerSocket listener;
  private final Supplier<List<Integer>> targets;
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private volatile boolean cut;

  Forwarder(String address, int port, Supplier<List<Integer>> targets) {
    try {
      this.listener = new ServerSocket(port, 128, InetAddress.getByName(address));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    this.targets = targets;
    inBackground(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Drops every connection, and each new one until {@link #mend}. */
  void cut() {
    cut = true;
    sockets.forEach(Forwarder::closeQuietly);
  }

  void mend() {
    cut = false;
  }

  @Override
  public void close() {
    closeQuietly(listener);
    cut();
  }

  private void accept() {
    for (int turn = 0; !listener.isClosed(); turn++) {
      Socket caller = null;
      try {
        caller = listener.accept();
        sockets.add(caller);
        List<Integer> ports = targets.get();
        if (cut || ports.isEmpty()) {
          caller.close();
        } else {
          Socket target =
              new Socket(InetAddress.getLoopbackAddress(), ports.get(turn % ports.size()));
          copy(caller, target);
          copy(target, caller);
        }
      } catch (IOException refused) {
        closeQuietly(caller);
      }
    }
  }

  private void copy(Socket from, Socket to) {
    inBackground(
        () -> {
          try (from;
              to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
          } catch (IOException expected) {
            // Either end may go away, and the other learns of it by being closed.
          }
          sockets.remove(from);
        });
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "forwarder");
    thread.setDaemon(true);
    thread.start();
  }

  private static void closeQuietly(Closeable socket) {
    try (socket) {
      // Closing is all there is to do.
    } catch (IOException expected) {
      // It is already broken.
    }
  }
}
