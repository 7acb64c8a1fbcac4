package dev.replication.internal.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import java.util.List;

/** Carries one object's fields to another through a row and real bits. */
final class Mirror<T extends NetObject> {
  private static final int WORD_OFFSET = 3;

  final FakeDriver server = new FakeDriver();
  final FakeDriver client = new FakeDriver();
  final T original;
  final T replica;
  final ReceivedFields received;
  private final RepLayout layout;
  private final long[] words;
  private final Object[] values;

  Mirror(Class<T> type) {
    this(type, FakeDriver.layoutOf(type));
  }

  /** Starts with a row of the constructor's values, none of which has been sent. */
  Mirror(Class<T> type, RepLayout layout) {
    this.layout = layout;
    original = type.cast(layout.newInstance());
    replica = type.cast(layout.newInstance());
    received = new ReceivedFields(layout, replica, client);
    words = new long[WORD_OFFSET + layout.wordCount()];
    values = new Object[layout.valueCount()];
    sample(true);
  }

  /** Returns the names of the fields that changed. */
  List<String> sample(boolean includePush) {
    server.changed.clear();
    boolean any =
        layout.sampler(includePush).sample(original, words, WORD_OFFSET, values, server, server);
    assertThat(any).isEqualTo(!server.changed.isEmpty());
    return List.copyOf(server.changed);
  }

  RepField firstUnmarkedChange() {
    return layout.firstUnmarkedChange(original, words, WORD_OFFSET, values, server);
  }

  void sendChanges() {
    send(sample(true).toArray(String[]::new));
  }

  /** Sends fields as the row has them, and runs the client's callbacks. */
  void send(String... names) {
    for (String name : names) {
      RepField field = layout.field(name);
      BitWriter out = new BitWriter();
      if (field.isWord()) {
        field.writeWord(out, words[WORD_OFFSET + field.slot()]);
        received.receiveWord(field, field.readWord(new BitReader(out.toByteArray())));
      } else {
        field.codec().write(out, values[field.slot()]);
        BitReader in = new BitReader(out.toByteArray());
        received.receiveValue(field, field.codec().read(in, NetLimits.DEFAULT));
      }
    }
    received.apply(client, client);
    received.applyKeyed(client, client);
    received.runNotifies(client);
  }

  void resolveAgain() {
    received.referencesChanged();
    send();
  }
}
