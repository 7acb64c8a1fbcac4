package dev.replication.internal.receive;

import dev.replication.internal.layout.ReceivedFields;
import dev.replication.internal.layout.match.ClassMatch;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.wire.Bunch;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.StateLayout;
import dev.replication.internal.world.World;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.List;
import java.util.function.LongConsumer;

/** A game object on a client, with what was last received for it. */
sealed class Mirror permits ActorMirror {
  final ObjectState state;
  final StateLayout layout;
  final ReceivedFields fields;

  /** The guids that this object is listed under, to be told when they come or go. */
  LongOpenHashSet mentions = new LongOpenHashSet(0);

  boolean awaitsApply;
  boolean awaitsNotify;

  Mirror(World world, ObjectState state, StateLayout layout) {
    this.state = state;
    this.layout = layout;
    fields = new ReceivedFields(layout.declared(), state.object(), world.freezer());
  }

  /** Takes changes that are numbered as in the layout in which they were sent. */
  final void receive(StateLayout sent, List<Bunch.Change> changes) {
    ClassMatch match = sent.match();
    for (Bunch.Change change : changes) {
      long[] words = change.words();
      if (match != null && !sent.isMovement(change.field())) {
        match.receive(
            sent.declared(change.field()), words == null ? 0 : words[0], change.value(), fields);
      } else if (words != null) {
        receiveWords(change.field(), words);
      } else {
        fields.receiveValue(layout.declared(change.field()), change.value());
      }
    }
  }

  void receiveWords(int field, long[] words) {
    fields.receiveWord(layout.declared(field), words[0]);
  }

  /** Writes what was received into the game's object, and runs none of its callbacks. */
  void apply(World world, Resolver resolver) {
    fields.apply(resolver, world.errors());
  }

  void runNotifies(World world) {
    fields.runNotifies(world.errors());
  }

  boolean mentionsChanged() {
    return fields.mentionsChanged();
  }

  void forEachReference(LongConsumer visitor) {
    fields.forEachReference(visitor);
  }
}
