package dev.replication.examples.soak;

import dev.replication.ClientRpc;
import dev.replication.EndPlayReason;
import dev.replication.MulticastRpc;
import dev.replication.NetDormancy;
import dev.replication.NetViewer;
import dev.replication.Pawn;
import dev.replication.RepCondition;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.ServerRpc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The game's actor, with a field and an RPC of every sort. */
class Thing extends Pawn {
  record Item(String name, int count) {}

  @Replicated @RepNotify int score;

  @Replicated long wealth;
  @Replicated double mass;
  @Replicated boolean crouched;

  @Replicated(push = true)
  int pushed;

  @Replicated(condition = RepCondition.OWNER_ONLY)
  int secret;

  /** Its condition changes at run time. */
  @Replicated int rumour;

  @Replicated final List<Item> bag = new ArrayList<>();
  @Replicated final Map<Integer, String> notes = new HashMap<>();
  @Replicated final ReplicatedList<Integer> queue = new ReplicatedList<>();
  @Replicated final ReplicatedMap<Integer, Item> slots = new ReplicatedMap<>();
  @Replicated @Nullable Thing target;
  @Replicated final List<@Nullable Thing> friends = new ArrayList<>();

  @Replicated Belongings belongings = new Belongings();

  /** Sometimes many packets long. */
  @Replicated String scroll = "";

  /** Sometimes dozens of packets long, and changed in place. */
  @Replicated byte[] mural = new byte[0];

  final Part core = addComponent(new Part());
  final Vault vault = addComponent(new Vault());
  final boolean inLevel;
  final Echo echo = new Echo(queue, slots);

  // The rest is server only.
  boolean tornOff;
  Gait gait = Gait.REST;

  /** While it is partly dormant, one bit for each seat that it sleeps for, modulo four. */
  int asleepFor;

  /** Whether it was written in this frame with no flush, being partly dormant. */
  boolean quietWriteDue;

  /** Whether such a write is its latest, so that a seat that it sleeps for may lack that. */
  boolean lastWriteWasQuiet;

  Thing() {
    this(false);
  }

  Thing(boolean inLevel) {
    this.inLevel = inLevel;
  }

  /** Returns, on the server, whether this has stopped replicating for good. */
  boolean isGone() {
    return tornOff || isDestroyed();
  }

  /** Returns the movement as the server gave it, without what a client has predicted. */
  Pose servedPose() {
    return Pose.of(this);
  }

  boolean vetoes(Player player) {
    return false;
  }

  boolean sleepsFor(int seat) {
    return dormancy() == NetDormancy.DORMANT_PARTIAL && (asleepFor >> seat % 4 & 1) != 0;
  }

  /** Does what a game must after a plain write. */
  void noteWrite() {
    if (dormancy() == NetDormancy.DORMANT_PARTIAL) {
      quietWriteDue = true;
    } else if (dormancy() == NetDormancy.DORMANT_ALL) {
      flushDormancy();
    }
  }

  void onRepScore(int old) {
    echo.scoreChanged(old, score);
  }

  @MulticastRpc
  void announce(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
  }

  @MulticastRpc(reliable = false)
  void flash(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
  }

  @MulticastRpc
  void deliver(int serial, @Nullable Thing about, byte[] parcel) {
    Violation.unless(
        Arrays.equals(parcel, Edits.noise(serial, parcel.length)), "call %s was garbled", serial);
    Witness.of(this).called(this, serial, about);
  }

  @ClientRpc
  void whisper(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
  }

  @ClientRpc(reliable = false)
  void nudge(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
  }

  @ServerRpc
  void command(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
    score = serial;
    flushDormancy();
  }

  @ServerRpc(reliable = false)
  void steer(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
  }

  @Override
  protected boolean isDormantFor(NetViewer viewer) {
    return sleepsFor(((Player) viewer.controller()).seat);
  }

  @Override
  protected void beginPlay() {
    Witness.of(this).began(this);
  }

  @Override
  protected void endPlay(EndPlayReason reason) {
    Witness.of(this).ended(this);
  }

  @Override
  public String toString() {
    return "Thing#" + netGuid();
  }
}
