package dev.replication.examples.soak;

import dev.replication.testing.SimulatedLink;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A client as the model plays it and looks at it. A guid of 0 stands for null. */
interface Terminal {
  /** Hears of an RPC while it runs. */
  interface CallListener {
    void called(Sight target, int serial, long about);
  }

  /** Starts a client that joins with some options. */
  interface Factory {
    Terminal join(Game game, int seat, Map<String, String> options, CallListener calls);
  }

  SimulatedLink link();

  boolean isConnected();

  /** Runs a frame, in which its players turn by so many degrees; at 0 they give no input. */
  void tick(Duration frame, int steering);

  /** Gives one input to each runner that this client controls. */
  void steer(Duration frame, int steering);

  boolean holds(long guid);

  /** Returns the guids of its players, the first one first. */
  List<Long> controllers();

  /** Returns the guids of the things that stand for one of the server's. */
  List<Long> things();

  boolean owns(long guid);

  Sight sightOf(long guid);

  /** Calls one of the game's server RPCs. */
  void call(long target, String rpc, int serial, long about);

  /** Ends a thing that is torn off. */
  void destroy(long guid);

  boolean hasMap(String map);

  boolean hasLevel();

  void toggleLevel();

  /** Adds a second player or removes it, and returns false if this client has no split screen. */
  boolean toggleSecondPlayer(Map<String, String> options);

  /** Leaves, and checks that all that began has ended. */
  void leave();

  /** Frees the client, in whatever state it is. */
  void close();
}
