package dev.replication;

import java.net.SocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;

/**
 * One client, as the server sees it. Only the library implements this. Once the connection has
 * ended the handle stays dead: its setters do nothing, and it never comes to mean another client.
 */
public interface NetConnection {
  /** Returns the controller of the connection's first player. */
  PlayerController controller();

  /** Returns the controllers of all its players; there are several in split screen. */
  List<PlayerController> controllers();

  /** Returns the client's current address. */
  SocketAddress address();

  /** Returns whether the connection has not yet ended. */
  boolean isOpen();

  /**
   * Returns whether the client has loaded the server's current {@linkplain NetServer#map() map}.
   */
  boolean hasLoadedMap();

  /** Lets this client see the actors and components of {@code group}. */
  void joinGroup(String group);

  /** Undoes {@link #joinGroup}, from the next flush on. */
  void leaveGroup(String group);

  /** Returns the byte budget. */
  int maxBytesPerSecond();

  /** Sets the byte budget, which counts the whole UDP payload. */
  void setMaxBytesPerSecond(int limit);

  /** Returns the smoothed round trip. */
  Duration roundTripTime();

  /** Returns whether the last flush had more to send than the budget allowed. */
  boolean isSaturated();

  /**
   * Ends the connection, and logs its players out in the next flush. The client gets the cause
   * {@code KICKED} with this message, after the reliable calls that were made before, for which the
   * server waits at most two seconds. It may still get calls and changes that the game makes before
   * that flush.
   */
  void kick(String message);

  /**
   * Sends the player to the match that a ticket names. As with {@link #kick}, the player is logged
   * out in the next flush, with the cause {@code HANDED_OFF}. Only after that does the client get
   * the ticket, and the one that it came with is spent.
   *
   * <p>The stage ends inside a tick. It completes when the client says that it has arrived, and
   * otherwise fails with a {@link HandOffFailedException}. The player is then no longer here
   * either, so keep what the ticket carries until you know.
   *
   * @throws IllegalStateException if the client did not join with a ticket
   */
  CompletionStage<?> handOff(Ticket ticket);
}
