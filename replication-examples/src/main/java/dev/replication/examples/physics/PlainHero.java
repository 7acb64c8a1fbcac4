package dev.replication.examples.physics;

import dev.replication.Actor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** For comparison: a hero who predicts only their own walk, and leaves the rest to the server. */
final class PlainHero extends Hero {
  @Override
  boolean takes(Crate crate) {
    return hasAuthority() && crate.offerTo(this);
  }

  @Override
  void ridePlatforms() {}

  @Override
  void release(Grenade grenade) {
    if (hasAuthority()) {
      netDriver().spawn(grenade);
    }
  }

  @Override
  @Nullable Actor asSeen(Supplier<@Nullable Actor> raycast) {
    return raycast.get();
  }
}
