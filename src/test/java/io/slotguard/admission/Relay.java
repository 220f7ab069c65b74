package io.slotguard.admission;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A line to a loopback port that a test can cut. It starts out cut. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> sockets = new ArrayList<>();
  private final int target;
  private boolean connected;

  Relay(int target) throws IOException {
    this.target = target;
    threads.execute(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  synchronized void connect() {
    connected = true;
  }

  synchronized void cut() throws IOException {
    connected = false;
    for (Socket socket : sockets) {
      socket.close();
    }
    sockets.clear();
  }

  private void accept() {
    try {
      while (true) {
        join(listener.accept());
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  private synchronized void join(Socket near) throws IOException {
    if (!connected) {
      near.close();
      return;
    }
    Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
    sockets.addAll(List.of(near, far));
    threads.execute(() -> copy(near, far));
    threads.execute(() -> copy(far, near));
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException cut) {
      // Both ends are closed, which is all that either needs to know.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    cut();
  }
}
