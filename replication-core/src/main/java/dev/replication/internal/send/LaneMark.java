package dev.replication.internal.send;

import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;

/**
 * A place in the ordered lane. A client runs what it has been delivered, unless that stands behind
 * a pause for the bulk lane, so a place is a count of messages in each.
 */
record LaneMark(long ordered, long bulk) {
  static boolean hasRun(PacketLink link, long ordered, long bulk) {
    return link.deliveredCount(Lane.ORDERED) >= ordered && link.deliveredCount(Lane.BULK) >= bulk;
  }

  boolean hasRun(PacketLink link) {
    return hasRun(link, ordered, bulk);
  }
}
