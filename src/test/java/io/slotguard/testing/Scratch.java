package io.slotguard.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Folders and ports that are a test's own. */
public final class Scratch {
  private static final AtomicInteger NEXT_PORT =
      new AtomicInteger(20_000 + 200 * (int) (ProcessHandle.current().pid() % 50));

  private Scratch() {}

  /** A new folder under target/it, which stays so that logs can be read after a failure. */
  public static Path folder(String prefix) {
    try {
      Path parent = Files.createDirectories(Path.of("target/it").toAbsolutePath());
      return Files.createTempDirectory(parent, prefix + "-");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static Path write(Path file, String text) {
    try {
      return Files.writeString(file, text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Never the same one twice, and below those that the system gives to outgoing connections. */
  public static int freePort() {
    while (true) {
      try (ServerSocket socket =
          new ServerSocket(NEXT_PORT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (BindException taken) {
        // The loop tries the next.
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
