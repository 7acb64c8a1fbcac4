package dev.replication.examples.soak;

import dev.replication.ActorComponent;
import dev.replication.Replicated;

/** A component whose condition and group change at run time. */
final class Vault extends ActorComponent {
  @Replicated int code;
}
