package dev.replication.internal.interest;

import dev.replication.ActorComponent;
import dev.replication.NetExplanation;
import dev.replication.NetObject;
import dev.replication.RepCondition;
import java.util.List;
import java.util.Map;

/** The answer to "why is my actor not replicating?", as data and as text. */
record Explanation(
    Reason reason,
    NetObject decidedBy,
    boolean isHeld,
    boolean isPending,
    boolean isDormant,
    Map<String, RepCondition> withheldFields,
    List<ActorComponent> withheldComponents,
    String text)
    implements NetExplanation {

  @Override
  public String toString() {
    return text;
  }
}
