package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;

/** A control message from a client. On the wire: three bits for its kind, then its parts. */
public sealed interface ToServer {
  /** The first message. */
  record Hello(long typesHash, Credentials credentials) implements ToServer {
    /** The hash of a client that has no classes of its own, and decodes by the server's schema. */
    public static final long NO_TYPES = 0;
  }

  /** The client has loaded a map. */
  record MapLoaded(long serial) implements ToServer {}

  /** The client has loaded a level. */
  record LevelLoaded(String name, int loadId, long hash) implements ToServer {}

  /** The client has unloaded a level. */
  record LevelUnloaded(String name) implements ToServer {}

  /** Asks for a further local player. */
  record AddPlayer(Credentials credentials) implements ToServer {}

  /** Logs a local player out. */
  record RemovePlayer(long controllerGuid) implements ToServer {}

  /** Reads one. */
  static ToServer read(BitReader in) {
    return switch ((int) in.readBits(3)) {
      case 0 -> new Hello(in.readBits(64), Credentials.read(in));
      case 1 -> new MapLoaded(in.readVarUnsigned());
      case 2 ->
          new LevelLoaded(
              in.readString(), in.readCount(Integer.MAX_VALUE, "a load id"), in.readBits(64));
      case 3 -> new LevelUnloaded(in.readString());
      case 4 -> new AddPlayer(Credentials.read(in));
      case 5 -> new RemovePlayer(in.readVarUnsigned());
      default -> throw new MalformedDataException("a control message is of no known kind");
    };
  }

  /** Writes this into the ordered lane. */
  default void sendBy(Outbox outbox) {
    BitWriter out = outbox.begin(Op.CONTROL);
    if (this instanceof Hello hello) {
      out.writeBits(0, 3);
      out.writeBits(hello.typesHash(), 64);
      hello.credentials().write(out);
    } else if (this instanceof MapLoaded loaded) {
      out.writeBits(1, 3);
      out.writeVarUnsigned(loaded.serial());
    } else if (this instanceof LevelLoaded loaded) {
      out.writeBits(2, 3);
      out.writeString(loaded.name());
      out.writeVarUnsigned(loaded.loadId());
      out.writeBits(loaded.hash(), 64);
    } else if (this instanceof LevelUnloaded unloaded) {
      out.writeBits(3, 3);
      out.writeString(unloaded.name());
    } else if (this instanceof AddPlayer add) {
      out.writeBits(4, 3);
      add.credentials().write(out);
    } else if (this instanceof RemovePlayer remove) {
      out.writeBits(5, 3);
      out.writeVarUnsigned(remove.controllerGuid());
    }
  }
}
