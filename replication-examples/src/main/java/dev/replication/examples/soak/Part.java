package dev.replication.examples.soak;

import dev.replication.ActorComponent;
import dev.replication.EndPlayReason;
import dev.replication.MulticastRpc;
import dev.replication.Replicated;
import org.jspecify.annotations.Nullable;

/** A component that everyone who has its actor sees. It may have parts of its own. */
final class Part extends ActorComponent {
  @Replicated int charge;

  @MulticastRpc
  void spark(int serial, @Nullable Thing about) {
    Witness.of(this).called(actor(), serial, about);
  }

  @Override
  protected void beginPlay() {
    Witness.of(this).began(this);
  }

  @Override
  protected void endPlay(EndPlayReason reason) {
    Witness.of(this).ended(this);
  }
}
