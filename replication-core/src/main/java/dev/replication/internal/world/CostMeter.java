package dev.replication.internal.world;

import dev.replication.internal.layout.RpcMethod;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts the bits of each class, field and RPC, while somebody wants them.
 *
 * <p>A bunch is encoded once and then sent to any number of connections, or to none. So encoding
 * only writes a bill, and each sending pays it.
 */
public final class CostMeter {
  /** Bytes by name, costliest first. */
  public record Totals(
      Map<String, Long> classes, Map<String, Long> fields, Map<String, Long> rpcs) {
    /** Nothing counted. */
    public static final Totals NONE = new Totals(Map.of(), Map.of(), Map.of());
  }

  /** By class: the bits of each field, and last those of whole bunches. */
  private final IdentityHashMap<StateLayout, long[]> accounts = new IdentityHashMap<>();

  private final Object2LongOpenHashMap<RpcMethod> rpcBits = new Object2LongOpenHashMap<>();

  // The lines of all bills. A bill ends with the line for its whole bunch.
  private final List<long[]> lineAccounts = new ArrayList<>();
  private final IntArrayList lineFields = new IntArrayList();
  private final IntArrayList lineBits = new IntArrayList();
  private final Int2IntOpenHashMap firstLineOfBunch = new Int2IntOpenHashMap();
  private int firstOpenLine;

  private boolean wantedByGame;
  private int inspectors;
  private boolean on;

  /** Returns what the game asked for. */
  public boolean isWantedByGame() {
    return wantedByGame;
  }

  /** Switches counting on or off for the game, from the next flush. */
  public void setWantedByGame(boolean wanted) {
    wantedByGame = wanted;
  }

  /** Notes that an inspector starts or stops looking. */
  public void watch(boolean starts) {
    inspectors += starts ? 1 : -1;
  }

  /** Drops the bills, as their bunches are gone. Only here does counting start or stop. */
  public void forgetBunches() {
    if (on) {
      lineAccounts.clear();
      lineFields.clear();
      lineBits.clear();
      firstLineOfBunch.clear();
      firstOpenLine = 0;
    }
    on = wantedByGame || inspectors > 0;
  }

  /** Notes a field of the bunch that is being encoded. */
  public void fieldEncoded(StateLayout layout, int field, int bits) {
    if (on) {
      addLine(layout, field, bits);
    }
  }

  /** Closes the bill of a bunch. */
  public void bunchEncoded(int bunch, StateLayout layout, int bits) {
    if (on) {
      addLine(layout, layout.fieldCount(), bits);
      firstLineOfBunch.put(bunch, firstOpenLine);
      firstOpenLine = lineBits.size();
    }
  }

  /** Counts a bunch for one connection. */
  public void bunchSent(int bunch) {
    if (on) {
      pay(firstLineOfBunch.get(bunch));
    }
  }

  /** Counts a call to or from one connection. */
  public void call(RpcMethod method, int bits) {
    if (on) {
      rpcBits.addTo(method, bits);
    }
  }

  /** Returns everything counted so far. */
  public Totals totals() {
    Map<String, Long> classes = new HashMap<>();
    Map<String, Long> fields = new HashMap<>();
    Map<String, Long> rpcs = new HashMap<>();
    accounts.forEach(
        (layout, bits) -> {
          String name = layout.declared().name();
          classes.merge(name, bits[layout.fieldCount()], Long::sum);
          for (int field = 0; field < layout.fieldCount(); field++) {
            fields.merge(name + "." + layout.name(field), bits[field], Long::sum);
          }
        });
    rpcBits.forEach((method, bits) -> rpcs.merge(method.qualifiedName(), bits, Long::sum));
    return new Totals(ranked(classes), ranked(fields), ranked(rpcs));
  }

  private void addLine(StateLayout layout, int field, int bits) {
    lineAccounts.add(accounts.computeIfAbsent(layout, key -> new long[key.fieldCount() + 1]));
    lineFields.add(field);
    lineBits.add(bits);
  }

  private void pay(int firstLine) {
    for (int line = firstLine; ; line++) {
      long[] account = lineAccounts.get(line);
      int field = lineFields.getInt(line);
      account[field] += lineBits.getInt(line);
      if (field == account.length - 1) {
        return;
      }
    }
  }

  private static Map<String, Long> ranked(Map<String, Long> bits) {
    Map<String, Long> bytes = new LinkedHashMap<>();
    bits.entrySet().stream()
        .filter(entry -> entry.getValue() > 0)
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .forEach(entry -> bytes.put(entry.getKey(), (entry.getValue() + 7) / 8));
    return Collections.unmodifiableMap(bytes);
  }
}
