package dev.replication.testing;

import dev.replication.Transport;
import dev.replication.internal.session.SeededTransport;
import java.net.SocketAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * One client's link to the server of a {@link SimulatedNetwork}, perfect until told otherwise. Once
 * a client has closed it, it may be given to a new one, which reconnects from the same address.
 */
public abstract sealed class SimulatedLink implements Transport {
  /** The one kind there is. It is apart so that no internal interface shows in the API. */
  static final class Seeded extends SimulatedLink implements SeededTransport {
    Seeded(
        SimulatedNetwork network, RandomGenerator toServerFaults, RandomGenerator toClientFaults) {
      super(network, toServerFaults, toClientFaults);
    }

    @Override
    public RandomGenerator newRandom() {
      return super.network.newRandom();
    }
  }

  private final SimulatedNetwork network;
  private final SimulatedPort port = new SimulatedPort();
  private final OneWayPath toServer;
  private final OneWayPath toClient;
  private SocketAddress address;
  private long bytesToServer;
  private long bytesToClient;
  private int largestDatagram;

  private SimulatedLink(
      SimulatedNetwork network, RandomGenerator toServerFaults, RandomGenerator toClientFaults) {
    this.network = network;
    toServer = new OneWayPath(toServerFaults, network.serverPort().incoming(), network.nowNanos());
    toClient = new OneWayPath(toClientFaults, port.incoming(), network.nowNanos());
    address = network.assignAddress(this);
  }

  /** Applies the conditions to each direction. Datagrams already on their way are not affected. */
  public void setConditions(LinkConditions bothWays) {
    setConditions(Objects.requireNonNull(bothWays, "bothWays"), bothWays);
  }

  /** Gives each direction its own conditions. Datagrams already on their way are not affected. */
  public void setConditions(LinkConditions toServer, LinkConditions toClient) {
    Objects.requireNonNull(toServer, "toServer");
    Objects.requireNonNull(toClient, "toClient");
    this.toServer.setConditions(toServer);
    this.toClient.setConditions(toClient);
  }

  /**
   * Moves the client to a new address, as when a phone leaves Wi-Fi. Whatever the server sends to
   * the old one from now on is lost.
   */
  public void changeAddress() {
    network.releaseAddress(address);
    address = network.assignAddress(this);
  }

  /** Returns the UDP payload that the server has offered to this link, delivered or not. */
  public long bytesToClient() {
    return bytesToClient;
  }

  /** Returns the UDP payload that the client has offered to this link, delivered or not. */
  public long bytesToServer() {
    return bytesToServer;
  }

  /** Returns the size of the largest UDP payload offered in either direction. */
  public int largestDatagram() {
    return largestDatagram;
  }

  @Override
  public long nowNanos() {
    return network.nowNanos();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return Optional.of(network.serverAddress());
  }

  @Override
  public void receive(Receiver receiver) {
    port.receive(nowNanos(), receiver);
  }

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, data.length);
    long nowNanos = nowNanos();
    port.open(nowNanos);
    if (to.equals(network.serverAddress())) {
      network.noteSent(data, offset, length);
      bytesToServer += length;
      largestDatagram = Math.max(largestDatagram, length);
      toServer.carry(nowNanos, address, data, offset, length);
      network.serverPort().discardIfClosed(nowNanos);
    }
  }

  @Override
  public void flush() {}

  /** Loses whatever arrives from now until the link is next used to send or receive. */
  @Override
  public void close() {
    port.close();
  }

  void unplug() {
    network.releaseAddress(address);
  }

  void carryToClient(byte[] data, int offset, int length) {
    long nowNanos = nowNanos();
    bytesToClient += length;
    largestDatagram = Math.max(largestDatagram, length);
    toClient.carry(nowNanos, network.serverAddress(), data, offset, length);
    port.discardIfClosed(nowNanos);
  }
}
