package dev.replication.examples.soak;

import dev.replication.ActorComponent;
import dev.replication.EndPlayReason;
import dev.replication.MulticastRpc;
import dev.replication.NetObject;
import dev.replication.Quantize;
import dev.replication.Replicated;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A component that everyone who has its actor sees. It may have parts of its own. */
final class Part extends ActorComponent {
  static final double MAX_HEAT = 100;
  static final double HEAT_STEP = 0.25;

  @Replicated int charge;

  @Replicated
  @Quantize(min = 0, max = MAX_HEAT, step = HEAT_STEP)
  double heat;

  /** Returns the parts of an object and theirs, parents first. */
  static List<Part> below(NetObject parent) {
    List<Part> parts = new ArrayList<>();
    for (Part part : parent.netComponents(Part.class)) {
      parts.add(part);
      parts.addAll(below(part));
    }
    return parts;
  }

  @MulticastRpc
  void spark(int serial, @Nullable Thing about) {
    Witness.of(this).called(this, serial, about);
  }

  @MulticastRpc(reliable = false)
  void flicker(int serial, @Nullable Thing about) {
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
}
