package dev.replication.internal.driver;

import dev.replication.Disconnect;
import dev.replication.NetDriver;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.packet.PacketLink;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/**
 * What one end was handed by its packet link, as a fuzzer's input. Each step is a kind, a packet
 * number, a length of two bytes and the content; any bytes at all make a conversation.
 */
final class Conversation implements LinkTap.Observer {
  private static final int HEADER_BYTES = 4;
  private static final int PAYLOAD = 0;
  private static final int ORDERED = 1;
  private static final int BULK = 2;
  private static final int TICK = 3;

  private final ByteArrayOutputStream steps = new ByteArrayOutputStream();

  /** Starts recording what a link hands over. */
  Conversation(PacketLink link) {
    LinkTap.install(link, this);
  }

  void noteTick() {
    add(TICK, 0, new byte[0]);
  }

  byte[] bytes() {
    return steps.toByteArray();
  }

  /** Hands the steps to a link's listener inside the driver's ticks, as the link would. */
  static void replay(byte[] input, PacketLink link, NetDriver driver, Runnable tick) {
    PacketLink.Listener listener = Privates.get(link, "listener");
    ByteBuffer steps = ByteBuffer.wrap(input);
    while (steps.remaining() >= HEADER_BYTES) {
      driver.execute(() -> deliverUntilTick(steps, listener));
      int before = steps.position();
      tick.run();
      if (steps.position() == before) {
        break;
      }
    }
    tick.run();
  }

  private static void deliverUntilTick(ByteBuffer steps, PacketLink.Listener listener) {
    try {
      while (steps.remaining() >= HEADER_BYTES) {
        int head = steps.get();
        int kind = head & 3;
        int number = steps.get() & 0xff;
        int length = steps.getChar();
        byte[] content = new byte[Math.min(length, steps.remaining())];
        steps.get(content);
        switch (kind) {
          case PAYLOAD -> listener.payload(number, new BitReader(content), 0);
          case ORDERED -> listener.message(Lane.ORDERED, content);
          case BULK -> listener.message(Lane.BULK.get((head >> 2) & 3), content);
          default -> {
            return;
          }
        }
      }
    } catch (MalformedDataException refused) {
      steps.position(steps.limit());
      listener.ended(new Disconnect(Disconnect.Cause.PROTOCOL_ERROR, refused.getMessage()));
    }
  }

  private void add(int kind, long number, byte[] content) {
    steps.write(kind);
    steps.write((int) number);
    steps.write(content.length >> 8);
    steps.write(content.length);
    steps.writeBytes(content);
  }

  @Override
  public void payload(long packetNumber, byte[] payload, boolean kept) {
    add(PAYLOAD, packetNumber, payload);
  }

  @Override
  public void message(Lane lane, byte[] message) {
    add(lane == Lane.ORDERED ? ORDERED : BULK | lane.ordinal() << 2, 0, message);
  }
}
