package dev.replication.internal.session;

import static dev.replication.NetCounter.FORGED_PACKETS;
import static dev.replication.NetCounter.HANDSHAKES_DROPPED;
import static dev.replication.NetCounter.MALFORMED_DATAGRAMS;
import static dev.replication.NetCounter.REPLAYED_PACKETS;
import static dev.replication.NetCounter.UNKNOWN_CONNECTION_DATAGRAMS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Disconnect;
import dev.replication.Disconnect.Cause;
import dev.replication.NetCounter;
import dev.replication.Transport;
import dev.replication.internal.support.Counters;
import dev.replication.internal.support.LoopbackAddresses;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** A server and its clients in memory, where a test can see and touch every datagram. */
final class Bench {
  static final long STEP_NANOS = 20_000_000;
  static final SocketAddress SERVER = LoopbackAddresses.numbered(1, 7777);

  @SuppressWarnings("ArrayRecordComponent")
  record Datagram(SocketAddress from, SocketAddress to, byte[] bytes) {
    int kind() {
      return Wire.kindOf(bytes, 0, bytes.length);
    }

    Datagram with(byte[] other) {
      return new Datagram(from, to, other);
    }
  }

  final Random random;
  final ServerIdentity identity;
  final Port serverPort = new Port(SERVER);
  final List<End> accepted = new ArrayList<>();
  final List<Client> clients = new ArrayList<>();

  /** Everything ever sent, delivered or not. */
  final List<Datagram> sent = new ArrayList<>();

  Predicate<Datagram> passes = datagram -> true;
  ServerEndpoint server;
  Disconnect refusal;
  int capacity = Integer.MAX_VALUE;
  long now;

  Bench(long seed) {
    random = new Random(seed);
    identity = new ServerIdentity(X25519KeyPair.generate(random), true);
    restartServer();
  }

  void restartServer() {
    ServerEndpoint.Acceptor acceptor =
        new ServerEndpoint.Acceptor() {
          @Override
          public void otherVersion(SocketAddress from, int version) {}

          @Override
          public Disconnect refusal(SocketAddress from, Pass pass) {
            return accepted.size() < capacity
                ? refusal
                : new Disconnect(Cause.SERVER_FULL, "Full.");
          }

          @Override
          public void accepted(Session session, Pass pass) {
            End end = new End();
            end.attach(session);
            accepted.add(end);
          }
        };
    server =
        new ServerEndpoint(
            serverPort, 0, identity, serverPort.counters, Errors.FAIL_THE_TEST, acceptor);
  }

  Client newClient() {
    return newClient(LoopbackAddresses.numbered(2 + clients.size(), 4000), ServerTrust.any());
  }

  Client newClient(SocketAddress address, ServerTrust trust) {
    Client client = new Client(new Port(address), trust);
    clients.add(client);
    return client;
  }

  /** Returns a client whose session both ends know, and whose first packet was empty. */
  Client connect() {
    return connect(newClient());
  }

  Client connect(Client client) {
    int before = accepted.size();
    run(3);
    client.send(new byte[0]);
    run(1);
    assertThat(accepted).hasSize(before + 1);
    client.onServer = accepted.get(before);
    return client;
  }

  void run(int steps) {
    for (int i = 0; i < steps; i++) {
      now += STEP_NANOS;
      for (Client client : clients) {
        client.endpoint.receive(now);
        client.endpoint.tick(now);
      }
      server.receive(now);
      server.tick(now);
    }
  }

  /** Runs until a goodbye no longer waits for the packets that are missing before it. */
  void runPastReordering() {
    run((int) (SealedSession.REORDER_NANOS / STEP_NANOS) + 1);
  }

  void deliver(Datagram datagram) {
    if (datagram.to().equals(SERVER)) {
      serverPort.inbox.add(datagram);
    }
    for (Client client : clients) {
      if (client.port.address.equals(datagram.to())) {
        client.port.inbox.add(datagram);
      }
    }
  }

  /** Returns what the action sends, none of which is delivered. */
  List<Datagram> intercept(Runnable action) {
    Predicate<Datagram> before = passes;
    int start = sent.size();
    passes = datagram -> false;
    action.run();
    passes = before;
    return new ArrayList<>(sent.subList(start, sent.size()));
  }

  Datagram first(int kind) {
    return sent.stream().filter(datagram -> datagram.kind() == kind).findFirst().orElseThrow();
  }

  long bytesTo(SocketAddress address) {
    return sent.stream().filter(d -> d.to().equals(address)).mapToLong(d -> d.bytes().length).sum();
  }

  /** Sends a hello, then again with its cookie, from a client that will go no further. */
  void leaveHalfDone(SocketAddress from, byte[] clientKey) {
    deliver(new Datagram(from, SERVER, HandshakeFormat.hello(clientKey, new byte[16], Pass.NONE)));
    server.receive(now);
    byte[] answer = sent.get(sent.size() - 1).bytes();
    byte[] cookie = HandshakeFormat.bodyOfAnswer(answer, 0, answer.length);
    deliver(new Datagram(from, SERVER, HandshakeFormat.hello(clientKey, cookie, Pass.NONE)));
    server.receive(now);
  }

  /** One end of a session, and what it has received. */
  static class End implements Session.Receiver {
    final List<Long> numbers = new ArrayList<>();
    final List<String> texts = new ArrayList<>();
    final List<Disconnect> endings = new ArrayList<>();
    SealedSession session;

    void attach(Session established) {
      session = (SealedSession) established;
      session.setReceiver(this);
    }

    int send(String text) {
      return send(text.getBytes(UTF_8));
    }

    int send(byte[] plaintext) {
      return session.send(plaintext, plaintext.length);
    }

    @Override
    public void packet(long number, byte[] plaintext, int length, int bytes, long arrivedNanos) {
      numbers.add(number);
      texts.add(new String(plaintext, 0, length, UTF_8));
    }

    @Override
    public void closedByPeer(Disconnect why) {
      endings.add(why);
    }
  }

  static final class Client extends End implements ClientEndpoint.Listener {
    final Port port;
    final ClientEndpoint endpoint;
    End onServer;

    Client(Port port, ServerTrust trust) {
      this.port = port;
      this.endpoint = new ClientEndpoint(port, trust, port.counters, Errors.FAIL_THE_TEST, this);
    }

    @Override
    public void established(Session established) {
      assertThat(session).isNull();
      attach(established);
    }

    @Override
    public void failed(Disconnect why) {
      endings.add(why);
    }
  }

  final class Port implements Transport, SeededTransport {
    final Counters counters = new Counters();
    final List<Datagram> inbox = new ArrayList<>();
    SocketAddress address;

    Port(SocketAddress address) {
      this.address = address;
    }

    long count(NetCounter... which) {
      return Arrays.stream(which).mapToLong(counters::get).sum();
    }

    long drops() {
      return count(
          MALFORMED_DATAGRAMS,
          UNKNOWN_CONNECTION_DATAGRAMS,
          FORGED_PACKETS,
          REPLAYED_PACKETS,
          HANDSHAKES_DROPPED);
    }

    @Override
    public RandomGenerator newRandom() {
      return new Random(random.nextLong());
    }

    @Override
    public long nowNanos() {
      return now;
    }

    @Override
    public Optional<SocketAddress> serverAddress() {
      return address.equals(SERVER) ? Optional.empty() : Optional.of(SERVER);
    }

    @Override
    public void receive(Receiver receiver) {
      List<Datagram> arrived = List.copyOf(inbox);
      inbox.clear();
      for (Datagram datagram : arrived) {
        // Off the start of its array and flush with the end, so that a wrong index shows.
        int length = datagram.bytes().length;
        byte[] shifted = new byte[3 + length];
        System.arraycopy(datagram.bytes(), 0, shifted, 3, length);
        receiver.datagram(datagram.from(), shifted, 3, length, now);
      }
    }

    @Override
    public void send(SocketAddress to, byte[] data, int offset, int length) {
      assertThat(length).isLessThanOrEqualTo(1_200);
      Datagram datagram =
          new Datagram(address, to, Arrays.copyOfRange(data, offset, offset + length));
      sent.add(datagram);
      if (passes.test(datagram)) {
        deliver(datagram);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
