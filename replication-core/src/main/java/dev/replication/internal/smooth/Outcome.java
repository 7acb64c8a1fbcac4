package dev.replication.internal.smooth;

import java.util.List;

/**
 * What the server tells a predicting client.
 *
 * @param lastInput the number of the newest input that has run or never will
 * @param inputFormat a digest of how the server reads inputs
 * @param lostInputs how many never will
 * @param bodies the actor after that input, and then its neighbours
 * @param spawns what the inputs of the last few seconds spawned
 */
public record Outcome(
    long lastInput, int inputFormat, long lostInputs, List<Body> bodies, List<Spawn> spawns) {

  /** One actor that a step spawned; its guid is 0 once it has ended. */
  public record Spawn(long input, long ordinal, long guid) {}
}
