package dev.replication.examples.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.replication.examples.bench.CheckedClient.Replica;
import java.util.Arrays;
import java.util.List;

/**
 * A loop written for this workload alone, as a floor for time: each changed actor is encoded once,
 * and its bits are copied for each viewer. It has no packets, reliability or encryption.
 *
 * <pre>
 * update: id, mask:3 (not 0), [dx:6, dy:6], [yaw:8], [health:7]
 * leave:  id, 000, 0
 * enter:  id, 000, 1, x, y, z, yaw:8, health:7, team:2, name length:8, name
 * </pre>
 */
public final class HandWrittenPeer implements Peer {
  private static final int POSITION = 1;
  private static final int YAW = 2;
  private static final int HEALTH = 4;
  private static final int MASK_BITS = 3;
  private static final int STEP_BITS = 6;
  private static final int STEP_BIAS = 32;
  private static final int YAW_BITS = 8;
  private static final int HEALTH_BITS = 7;
  private static final int TEAM_BITS = 2;
  private static final int HEAD_BITS = 56;
  private static final int TAIL_BITS = 16;
  private static final int LONGEST_RECORD_BYTES = 40;

  private final Workload workload;
  private final Grid grid;
  private final int idBits;
  private final int positionBits;
  private final byte[][] names;
  private final BitBuffer[] outputs;
  private final List<CheckedClient> clients;

  // What the clients were last told.
  private final int[] x;
  private final int[] y;
  private final int[] yaw;
  private final int[] health;

  // Each actor's update: up to its step, then the rest. Both have their bit count above the bits.
  private final long[] head;
  private final int[] tail;

  private final int[] changedStatics;
  private int changedStaticCount;

  /** Creates a server for the workload as it is now. */
  public HandWrittenPeer(Workload workload) {
    this.workload = workload;
    Scenario scenario = workload.scenario;
    grid = new Grid(workload);
    idBits = Math.max(4, bitsFor(scenario.actors())); // No record is as short as padding.
    positionBits = bitsFor(scenario.world());
    x = workload.x.clone();
    y = workload.y.clone();
    yaw = workload.yaw.clone();
    health = workload.health.clone();
    head = new long[scenario.actors()];
    tail = new int[scenario.actors()];
    changedStatics = new int[scenario.healthPerTick()];
    names = new byte[scenario.actors()][];
    Arrays.setAll(names, id -> Workload.name(id).getBytes(UTF_8));
    outputs = new BitBuffer[scenario.viewers()];
    Arrays.setAll(outputs, viewer -> new BitBuffer(grid.capacity * LONGEST_RECORD_BYTES));
    clients = CheckedClient.firstAndLast(scenario);
  }

  @Override
  public void setFields() {
    for (int id : workload.movers) {
      storeAndEncode(id);
    }
    changedStaticCount = 0;
    for (int id : workload.healthHits) {
      // Equal if the hit changed nothing, came twice, or fell on a mover.
      if (health[id] != workload.health[id]) {
        storeAndEncode(id);
        changedStatics[changedStaticCount++] = id;
      }
    }
  }

  private void storeAndEncode(int id) {
    int mask = 0;
    long first = id;
    int firstBits = idBits + MASK_BITS;
    int dx = workload.x[id] - x[id];
    int dy = workload.y[id] - y[id];
    if ((dx | dy) != 0) {
      mask = POSITION;
      x[id] += dx;
      y[id] += dy;
      first |= (long) ((dx + STEP_BIAS) | ((dy + STEP_BIAS) << STEP_BITS)) << firstBits;
      firstBits += 2 * STEP_BITS;
    }
    int rest = 0;
    int restBits = 0;
    if (yaw[id] != workload.yaw[id]) {
      mask |= YAW;
      yaw[id] = workload.yaw[id];
      rest = yaw[id];
      restBits = YAW_BITS;
    }
    if (health[id] != workload.health[id]) {
      mask |= HEALTH;
      health[id] = workload.health[id];
      rest |= health[id] << restBits;
      restBits += HEALTH_BITS;
    }
    head[id] = mask == 0 ? 0 : first | ((long) mask << idBits) | ((long) firstBits << HEAD_BITS);
    tail[id] = rest | (restBits << TAIL_BITS);
  }

  @Override
  public void interest() {
    grid.update();
  }

  @Override
  public long encode() {
    long total = 0;
    for (int viewer = 0; viewer < outputs.length; viewer++) {
      total += encode(grid.view(viewer), outputs[viewer]);
    }
    return total;
  }

  private int encode(Grid.View view, BitBuffer out) {
    out.clear();
    int[] staying = view.stayingMovers;
    for (int i = 0, count = view.stayingCount; i < count; i++) {
      putUpdate(out, staying[i]);
    }
    for (int i = 0; i < changedStaticCount; i++) {
      if (view.staysVisible(changedStatics[i])) {
        putUpdate(out, changedStatics[i]);
      }
    }
    for (int i = 0; i < view.leftCount; i++) {
      out.put(view.left[i], idBits + MASK_BITS + 1);
    }
    for (int i = 0; i < view.enteredCount; i++) {
      putEnter(out, view.entered[i]);
    }
    return out.length();
  }

  private void putUpdate(BitBuffer out, int id) {
    out.put(head[id] & ((1L << HEAD_BITS) - 1), (int) (head[id] >>> HEAD_BITS));
    if (tail[id] != 0) {
      out.put(tail[id] & ((1 << TAIL_BITS) - 1), tail[id] >>> TAIL_BITS);
    }
  }

  private void putEnter(BitBuffer out, int id) {
    out.put(id | (1L << (idBits + MASK_BITS)), idBits + MASK_BITS + 1);
    out.put(x[id], positionBits);
    out.put(y[id], positionBits);
    out.put(workload.z[id], positionBits);
    out.put(yaw[id], YAW_BITS);
    out.put(health[id], HEALTH_BITS);
    out.put(workload.team[id], TEAM_BITS);
    out.put(names[id].length, Byte.SIZE);
    for (byte letter : names[id]) {
      out.put(Byte.toUnsignedInt(letter), Byte.SIZE);
    }
  }

  @Override
  public void deliver() {
    for (CheckedClient client : clients) {
      BitBuffer in = outputs[client.viewer];
      while (in.hasMore()) {
        int id = in.take(idBits);
        int mask = in.take(MASK_BITS);
        if (mask != 0) {
          takeUpdate(in, mask, client.replica(id));
        } else if (in.take(1) == 0) {
          client.despawn(id);
        } else {
          takeEnter(in, client.spawn(id));
        }
      }
    }
  }

  private static void takeUpdate(BitBuffer in, int mask, Replica replica) {
    if ((mask & POSITION) != 0) {
      replica.x += in.take(STEP_BITS) - STEP_BIAS;
      replica.y += in.take(STEP_BITS) - STEP_BIAS;
    }
    if ((mask & YAW) != 0) {
      replica.yaw = in.take(YAW_BITS);
    }
    if ((mask & HEALTH) != 0) {
      replica.health = in.take(HEALTH_BITS);
    }
  }

  private void takeEnter(BitBuffer in, Replica replica) {
    replica.x = in.take(positionBits);
    replica.y = in.take(positionBits);
    replica.z = in.take(positionBits);
    replica.yaw = in.take(YAW_BITS);
    replica.health = in.take(HEALTH_BITS);
    replica.team = in.take(TEAM_BITS);
    byte[] name = new byte[in.take(Byte.SIZE)];
    for (int i = 0; i < name.length; i++) {
      name[i] = (byte) in.take(Byte.SIZE);
    }
    replica.name = new String(name, UTF_8);
  }

  @Override
  public void verify() {
    clients.forEach(client -> client.verify(workload));
  }

  private static int bitsFor(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
  }
}
