package io.slotguard.kube;

import java.util.concurrent.ThreadFactory;

/** Names background threads, and keeps them from holding the process open. */
public final class Threads {
  private Threads() {}

  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
