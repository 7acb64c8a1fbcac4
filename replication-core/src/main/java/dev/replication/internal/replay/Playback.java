package dev.replication.internal.replay;

import dev.replication.Disconnect;
import dev.replication.NetObject;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.receive.ReplicaFeed;
import dev.replication.internal.world.World;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/** Plays a file on a client, in the place of a connection. */
public final class Playback {

  private final ReplayFile file;
  private final Playhead playhead;
  private final BiConsumer<String, Runnable> mapLoader;
  private final FrameCursor cursor;
  private final ReplicaFeed feed;
  private final Cast cast;
  private final PlayedLevels levels;
  private final Scene.Observer follower = new Follower();
  private Scene scene;
  private String map = "";
  private CompletableFuture<?> mapLoad = CompletableFuture.completedFuture(null);
  private long shownNanos;

  /**
   * Makes the player of a client.
   *
   * @param mapLoader asks the game for a map, and calls back when it is there
   * @param retireEnded finishes with the actors that have ended
   */
  public Playback(
      World world,
      ReplicaFeed feed,
      ReplayFile file,
      Playhead playhead,
      BiConsumer<String, Runnable> mapLoader,
      Runnable retireEnded) {
    this.file = file;
    this.playhead = playhead;
    this.mapLoader = mapLoader;
    this.feed = feed;
    world.setPrecision(file.catalog().precision());
    cursor = new FrameCursor(file);
    cast = new Cast(world, feed, new TypeMatcher(world, file.catalog()));
    levels = new PlayedLevels(world, feed.mirrors(), cast, retireEnded);
    scene = new Scene(file.catalog());
    shownNanos = file.startNanos();
  }

  /** Brings the client to where the playhead is. Returns why playing is over, if it is. */
  public Optional<Disconnect> run(long nowNanos) {
    if (!file.isOpen()) {
      return Optional.of(new Disconnect(Disconnect.Cause.CLOSED, "The replay was closed."));
    }
    try {
      play(nowNanos);
      return Optional.empty();
    } catch (MalformedDataException malformed) {
      return Optional.of(failure(file.damaged(cursor.chunkOffset(), malformed.getMessage())));
    } catch (IOException error) {
      return Optional.of(failure(error));
    }
  }

  /** Returns the recording server's time at the moment that is shown. */
  public long serverTimeNanos() {
    return shownNanos;
  }

  /** Returns the same, but running on past the end so that the picture can catch up. */
  public long drawnTimeNanos() {
    return shownNanos + (shownNanos == endNanos() ? playhead.overrunNanos() : 0);
  }

  /** Returns the recording server's time at the end. */
  public long endNanos() {
    return file.startNanos() + playhead.durationNanos();
  }

  /** Returns what hands the recording to the client's objects. */
  public ReplicaFeed feed() {
    return feed;
  }

  /** Loads a level. It gets its state in the next tick. */
  public void loadLevel(String name, Map<String, ? extends NetObject> objects) {
    levels.load(name, objects);
  }

  /** Unloads a level. */
  public void unloadLevel(String name) {
    levels.unload(name);
  }

  private void play(long nowNanos) throws IOException {
    if (!mapLoad.isDone()) {
      playhead.hold();
      return;
    }
    playhead.follow(nowNanos);
    // Fixed now, since a callback may move the playhead.
    long targetNanos = file.startNanos() + playhead.positionNanos();
    if (playhead.wantsJump()) {
      jump(file.startNanos() + playhead.takeJump());
      playhead.hold();
    }
    while (catchUpLevels()) {
      BitReader frame = cursor.next(targetNanos);
      if (frame == null) {
        shownNanos = targetNanos;
        return;
      }
      shownNanos = cursor.timeNanos();
      scene.apply(frame, follower);
      feed.endFrame(shownNanos, false);
    }
  }

  private void jump(long timeNanos) throws IOException {
    scene = cursor.jumpTo(timeNanos);
    shownNanos = timeNanos;
    cast.dismiss();
    followSetting();
    levels.bind(scene, true);
    scene.objects.values().forEach(this::show);
    feed.endFrame(timeNanos, true);
  }

  /** Finishes a frame, and serves levels that the game has loaded. Returns whether to play on. */
  private boolean catchUpLevels() {
    cast.settle();
    bindWaitingLevels();
    cast.settle();
    return mapLoad.isDone() && !playhead.wantsJump() && file.isOpen();
  }

  private void bindWaitingLevels() {
    if (levels.bind(scene, false)) {
      for (SceneObject object : scene.objects.values()) {
        if (object.place == null && scene.levelOf(object.guid) != null) {
          object.withComponents().forEach(this::show);
        }
      }
    }
  }

  private void followSetting() {
    levels.endThoseGone(scene);
    if (!scene.map.equals(map)) {
      map = scene.map;
      if (!map.isEmpty()) {
        CompletableFuture<Void> loaded = new CompletableFuture<>();
        mapLoad = loaded;
        mapLoader.accept(map, () -> loaded.complete(null));
      }
    }
  }

  private void show(SceneObject object) {
    cast.show(object, scene.levelOf(object.guid) != null);
  }

  private static Disconnect failure(IOException error) {
    return new Disconnect(
        Disconnect.Cause.PROTOCOL_ERROR,
        Objects.requireNonNullElse(error.getMessage(), "The replay cannot be read: " + error));
  }

  /** Passes each entry of a frame on to the client's objects. */
  private final class Follower implements Scene.Observer {
    @Override
    public void described(SceneObject object) {
      show(object);
    }

    @Override
    public void lacks(SceneObject object, SceneObject.Removed component) {
      if (scene.levelOf(object.guid) == null) {
        cast.removeDefault(object, component);
      }
    }

    @Override
    public void changed(SceneObject object, int field, byte[] value) {
      cast.update(object, field, value);
    }

    @Override
    public void called(long guid, int call, byte[] arguments) {
      cast.call(guid, call, arguments);
    }

    @Override
    public void removed(SceneObject object, int code) {
      cast.remove(object.guid, code);
    }

    @Override
    public void memberGone(long guid) {
      levels.memberGone(guid);
    }

    @Override
    public void levelsOrMapChanged() {
      followSetting();
      bindWaitingLevels();
    }
  }
}
