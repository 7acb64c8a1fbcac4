package dev.replication.internal.wire;

import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.world.MovementPrecision;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A control message from a server. On the wire: four bits for its kind, then its parts. */
public sealed interface ToClient {
  /** The answer to a hello with another hash, from which the client works out the difference. */
  @SuppressWarnings("ArrayRecordComponent") // Only passed on, never compared.
  record TypesDiffer(byte[] description) implements ToClient {}

  /** Precedes the welcome of a client with another hash, which is to speak in these types. */
  @SuppressWarnings("ArrayRecordComponent") // Only passed on, never compared.
  record Adapt(byte[] description, Map<Integer, byte[]> constructed) implements ToClient {}

  /** The login is accepted. */
  record Welcome(MovementPrecision precision, long timeMillis) implements ToClient {}

  /** Asks the client to load a map. */
  record LoadMap(long serial, String map) implements ToClient {}

  /** Gives the members of a client's level their guids. */
  record LevelBound(int loadId, long firstGuid) implements ToClient {}

  /** Says that the client's level is another than the server's. */
  record LevelDiffers(int loadId, List<String> manifest) implements ToClient {}

  /** One member of a level was destroyed, removed or torn off. */
  record LevelMemberGone(int loadId, int index) implements ToClient {}

  /** Ends a level on the client. */
  record LevelUnloaded(int loadId) implements ToClient {}

  /** Turns a further local player away. */
  record PlayerRefused(boolean full, String message) implements ToClient {}

  /** Sends a player who has been logged out to another match. */
  record HandOff(String ticket) implements ToClient {}

  /** Reads one. */
  static ToClient read(BitReader in) {
    return switch ((int) in.readBits(4)) {
      case 0 -> new TypesDiffer(in.readBytes(readInt(in)));
      case 1 -> new Welcome(MovementPrecision.read(in), in.readVarUnsigned());
      case 2 -> new LoadMap(in.readVarUnsigned(), in.readString());
      case 3 -> new LevelBound(readInt(in), in.readVarUnsigned());
      case 4 -> new LevelDiffers(readInt(in), readLines(in));
      case 5 -> new LevelMemberGone(readInt(in), readInt(in));
      case 6 -> new LevelUnloaded(readInt(in));
      case 7 -> new PlayerRefused(in.readBit(), in.readString());
      case 8 -> new Adapt(in.readBytes(readInt(in)), readConstructed(in));
      case 9 -> new HandOff(in.readString());
      default -> throw new MalformedDataException("a control message is of no known kind");
    };
  }

  /** Writes this into the ordered lane. */
  default void sendBy(Outbox outbox) {
    BitWriter out = outbox.begin(Op.CONTROL);
    if (this instanceof TypesDiffer differ) {
      start(out, 0, differ.description().length);
      out.writeBytes(differ.description(), 0, differ.description().length);
    } else if (this instanceof Welcome welcome) {
      out.writeBits(1, 4);
      welcome.precision().write(out);
      out.writeVarUnsigned(welcome.timeMillis());
    } else if (this instanceof LoadMap load) {
      start(out, 2, load.serial());
      out.writeString(load.map());
    } else if (this instanceof LevelBound bound) {
      start(out, 3, bound.loadId());
      out.writeVarUnsigned(bound.firstGuid());
    } else if (this instanceof LevelDiffers differs) {
      start(out, 4, differs.loadId());
      out.writeVarUnsigned(differs.manifest().size());
      differs.manifest().forEach(out::writeString);
    } else if (this instanceof LevelMemberGone gone) {
      start(out, 5, gone.loadId());
      out.writeVarUnsigned(gone.index());
    } else if (this instanceof LevelUnloaded unloaded) {
      start(out, 6, unloaded.loadId());
    } else if (this instanceof PlayerRefused refused) {
      out.writeBits(7, 4);
      out.writeBit(refused.full());
      out.writeString(refused.message());
    } else if (this instanceof HandOff handOff) {
      out.writeBits(9, 4);
      out.writeString(handOff.ticket());
    } else if (this instanceof Adapt adapt) {
      start(out, 8, adapt.description().length);
      out.writeBytes(adapt.description(), 0, adapt.description().length);
      out.writeVarUnsigned(adapt.constructed().size());
      adapt
          .constructed()
          .forEach(
              (type, value) -> {
                out.writeVarUnsigned(type);
                out.writeVarUnsigned(value.length);
                out.writeBytes(value, 0, value.length);
              });
    }
  }

  private static void start(BitWriter out, int kind, long number) {
    out.writeBits(kind, 4);
    out.writeVarUnsigned(number);
  }

  private static int readInt(BitReader in) {
    return in.readCount(Integer.MAX_VALUE, "a number in a control message");
  }

  private static List<String> readLines(BitReader in) {
    List<String> lines = new ArrayList<>();
    for (int left = in.readCount(in.remainingBits() / 8, "a manifest's length"); left > 0; left--) {
      lines.add(in.readString());
    }
    return lines;
  }

  private static Map<Integer, byte[]> readConstructed(BitReader in) {
    Map<Integer, byte[]> values = new TreeMap<>();
    for (int left = in.readCount(0xffff, "a count of structs"); left > 0; left--) {
      values.put(readInt(in), in.readBytes(readInt(in)));
    }
    return values;
  }
}
