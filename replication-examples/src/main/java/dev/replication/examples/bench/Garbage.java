package dev.replication.examples.bench;

import com.sun.management.ThreadMXBean;
import dev.replication.NetClient;
import dev.replication.Transport;
import java.lang.management.ManagementFactory;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Measures what the library allocates in a tick. It stands between the server and the simulated
 * network, to count datagrams and to leave out what that network allocates.
 */
final class Garbage implements Transport {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int CIPHER_ROUNDS = 50_000;

  private final Transport network;
  private long networkBytes;
  private long sealed;
  private long opened;

  private Garbage(Transport network) {
    this.network = network;
  }

  /** Returns the bytes for each tick, less what the JDK's cipher needs for as many datagrams. */
  static double perTick(Workload workload, double hertz, long seed, int ticks)
      throws GeneralSecurityException {
    Garbage[] meter = new Garbage[1];
    Scene scene = workload.newScene(hertz, seed);
    try (Match match = new Match(scene, seed, network -> meter[0] = new Garbage(network))) {
      match.join(workload::roundTripMillis);
      meter[0].allocatedIn(match, ticks);
      long bytes = meter[0].allocatedIn(match, ticks);
      double cipher = meter[0].sealed * cipherBytes(true) + meter[0].opened * cipherBytes(false);
      match.checkConverged();
      return Math.max(0, bytes - cipher) / ticks;
    }
  }

  private long allocatedIn(Match match, int ticks) {
    networkBytes = 0;
    sealed = 0;
    opened = 0;
    long bytes = 0;
    for (int tick = 0; tick < ticks; tick++) {
      match.advance();
      match.scene.copyInto(match.game.units); // Its vectors are the game's own garbage.
      long before = allocated();
      match.game.server.tickFlush();
      bytes += allocated() - before;
      match.clients.forEach(NetClient::tickFlush);
    }
    return bytes - networkBytes;
  }

  /** Returns what AES-GCM allocates to seal or to open a small packet, once it is compiled. */
  private static double cipherBytes(boolean sealing) throws GeneralSecurityException {
    SecretKeySpec key = new SecretKeySpec(new byte[32], "AES");
    Cipher sealer = Cipher.getInstance("AES/GCM/NoPadding");
    Cipher opener = Cipher.getInstance("AES/GCM/NoPadding");
    ByteBuffer nonce = ByteBuffer.allocate(12);
    byte[] plain = new byte[8];
    byte[] packet = new byte[64];
    long bytes = 0;
    for (long round = -CIPHER_ROUNDS; round < CIPHER_ROUNDS; round++) {
      nonce.putLong(4, round);
      long start = allocated();
      sealer.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce.array()));
      sealer.updateAAD(packet, 0, 2);
      int length = sealer.doFinal(plain, 0, plain.length, packet, 2);
      long between = allocated();
      opener.init(Cipher.DECRYPT_MODE, key, new GCMParameterSpec(128, nonce.array()));
      opener.updateAAD(packet, 0, 2);
      opener.doFinal(packet, 2, length, plain, 0);
      if (round >= 0) {
        bytes += sealing ? between - start : allocated() - between;
      }
    }
    return (double) bytes / CIPHER_ROUNDS;
  }

  private static long allocated() {
    return THREADS.getCurrentThreadAllocatedBytes();
  }

  @Override
  public void receive(Receiver receiver) {
    network.receive(
        (from, data, offset, length, arrivedNanos) -> {
          opened++;
          receiver.datagram(from, data, offset, length, arrivedNanos);
        });
  }

  @Override
  public void send(SocketAddress to, byte[] data, int offset, int length) {
    sealed++;
    long before = allocated();
    network.send(to, data, offset, length);
    networkBytes += allocated() - before;
  }

  @Override
  public long nowNanos() {
    return network.nowNanos();
  }

  @Override
  public Optional<SocketAddress> serverAddress() {
    return network.serverAddress();
  }

  @Override
  public void flush() {
    network.flush();
  }

  @Override
  public void close() {
    network.close();
  }
}
