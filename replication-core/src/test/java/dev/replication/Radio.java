package dev.replication;

import dev.replication.testing.TestClient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A pawn with every kind of RPC, which notes all that happens to it. */
class Radio extends Pawn {
  static final NetTypes TYPES = NetTypes.of(Radio.class, Antenna.class);

  /** A component with every kind of RPC. It notes its calls with its radio. */
  static class Antenna extends ActorComponent {
    @Replicated int gain;

    @ServerRpc
    void toServer(int number) {
      note(number);
    }

    @ClientRpc
    void toOwner(int number) {
      note(number);
    }

    @MulticastRpc
    void toAll(int number) {
      note(number);
    }

    private void note(int number) {
      ((Radio) actor()).numbers.add(number);
    }
  }

  final Antenna antenna = addComponent(new Antenna());
  List<Integer> numbers = new ArrayList<>();
  final List<String> events = new ArrayList<>();
  final List<NetObject> shown = new ArrayList<>();
  Runnable onBeginPlay = () -> {};

  @Replicated @RepNotify int station;
  @Replicated byte[] tape = {};

  /** Spawns a radio that a client owns. */
  static Radio ownedBy(TestClient client) {
    Radio radio = new Radio();
    radio.setOwner(client.controllerOnServer());
    return client.controllerOnServer().netDriver().spawn(radio);
  }

  /** Returns a listener that collects the radios of a client, the short-lived ones too. */
  static NetClient.Listener collectInto(List<Radio> radios) {
    return new NetClient.Listener() {
      @Override
      public void actorAppeared(NetClient client, Actor actor) {
        if (actor instanceof Radio radio) {
          radios.add(radio);
        }
      }
    };
  }

  @Override
  protected void beginPlay() {
    events.add("begin");
    onBeginPlay.run();
  }

  @Override
  protected void endPlay(EndPlayReason reason) {
    events.add("end " + reason);
  }

  void onRepStation() {
    events.add("station " + station);
  }

  @ServerRpc
  void toServer(int number) {
    numbers.add(number);
  }

  @ServerRpc(reliable = false)
  void toServerUnreliably(int number) {
    numbers.add(number);
  }

  @ClientRpc
  void toOwner(int number) {
    numbers.add(number);
  }

  @ClientRpc(reliable = false)
  void toOwnerUnreliably(int number) {
    numbers.add(number);
  }

  @MulticastRpc
  void toAll(int number) {
    numbers.add(number);
  }

  @MulticastRpc(reliable = false)
  void toAllUnreliably(int number) {
    numbers.add(number);
  }

  @MulticastRpc(ignoreDistance = true)
  void toAllHoweverFar(int number) {
    numbers.add(number);
  }

  @MulticastRpc
  void announce() {
    events.add("announce " + station);
  }

  @MulticastRpc(reliable = false)
  void announceUnreliably(int leastStation, NetObject argument) {
    events.add(station >= leastStation && argument != null ? "fresh" : "stale");
  }

  @ClientRpc
  void tune(int next) {
    station = next;
  }

  @ClientRpc
  void show(NetObject object) {
    shown.add(object);
  }

  @ServerRpc
  void showServer(NetObject object) {
    shown.add(object);
  }

  @ServerRpc
  void upload(byte[] data) {
    numbers.add(Arrays.hashCode(data));
  }

  @ClientRpc
  void download(byte[] data) {
    numbers.add(Arrays.hashCode(data));
  }

  @ServerRpc(validate = "isAudible")
  void setVolume(int volume) {
    numbers.add(volume);
  }

  boolean isAudible(int volume) {
    return volume >= 0;
  }
}
