package dev.replication.examples.soak;

import dev.replication.ClientRpc;
import dev.replication.EndPlayReason;
import dev.replication.MulticastRpc;
import dev.replication.Pawn;
import dev.replication.RepCondition;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import dev.replication.ReplicatedList;
import dev.replication.ReplicatedMap;
import dev.replication.ServerRpc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The game's one kind of actor, with a field and an RPC of every sort. */
final class Thing extends Pawn {
  record Item(String name, int count) {}

  @Replicated @RepNotify int score;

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

  /** Sometimes many packets long. */
  @Replicated String scroll = "";

  final Part core = addComponent(new Part());
  final Vault vault = addComponent(new Vault());
  final boolean inLevel;
  final Echo echo = new Echo(queue, slots);

  /** Server only. */
  boolean tornOff;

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
