package dev.replication.internal.replay;

import dev.replication.internal.bits.BitWriter;

/** The kinds of entry in a frame. Each is its code, a guid, and what that kind needs. */
final class Entry {
  static final int ACTOR = 1;
  static final int COMPONENT = 2;
  static final int FIELDS = 3;
  static final int CALL = 4;
  static final int LEFT = 5;
  static final int DESTROYED = 6;
  static final int TORN_OFF = 7;
  static final int LEVEL_LOADED = 8;
  static final int LEVEL_MEMBER_GONE = 9;
  static final int LEVEL_UNLOADED = 10;
  static final int MAP = 11;
  static final int DEFAULT_REMOVED = 12;
  static final int FIELD_CHANGED = 13;

  private Entry() {}

  static void begin(BitWriter out, int code, long guid) {
    ByteFormat.writeNumber(out, code);
    ByteFormat.writeNumber(out, guid);
  }

  /** Writes one field of a {@link #FIELDS} entry. Its length lets a reader skip it unseen. */
  static void writeField(BitWriter out, int field, byte[] value, int length) {
    ByteFormat.writeNumber(out, field + 1L);
    ByteFormat.writeBytes(out, value, length);
  }

  static void endFields(BitWriter out) {
    ByteFormat.writeNumber(out, 0);
  }

  static void writeMap(BitWriter out, String map) {
    begin(out, MAP, 0);
    ByteFormat.writeText(out, map);
  }
}
