package dev.replication.internal.layout;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.value.Freezer;
import org.jspecify.annotations.Nullable;

/** How the calls of one of this end's RPCs travel, which is as the server's schema says. */
public interface WireRpc {
  /** Returns the number that names it on the wire, unique among all classes. */
  int id();

  /** Returns its name after that of its declaring class, such as {@code Soldier.shoot}. */
  String qualifiedName();

  /** Returns whether calls run exactly once and in order. */
  boolean isReliable();

  /** Returns whether the server answers each call. */
  boolean answers();

  /** Captures the arguments as they are now. */
  void writeArguments(BitWriter out, @Nullable Object[] live, Freezer freezer);

  /** Reads an answer, as a frozen value of this end's type. */
  @Nullable Object readAnswer(BitReader in, NetLimits limits);
}
