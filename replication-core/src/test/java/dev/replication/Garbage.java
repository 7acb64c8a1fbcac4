package dev.replication;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Measures work by what it allocates, which unlike its time does not depend on the machine. */
public final class Garbage {
  private Garbage() {}

  public static long of(Runnable work) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    work.run();
    return threads.getCurrentThreadAllocatedBytes() - before;
  }
}
