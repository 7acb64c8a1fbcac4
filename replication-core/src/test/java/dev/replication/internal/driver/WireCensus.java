package dev.replication.internal.driver;

import dev.replication.NetClient;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.packet.Lane;
import dev.replication.internal.wire.ActorHistory;
import dev.replication.internal.wire.Bunch;
import dev.replication.internal.wire.BunchHeads;
import dev.replication.internal.wire.BunchKind;
import dev.replication.internal.wire.BunchReader;
import dev.replication.internal.wire.Op;
import dev.replication.internal.wire.PayloadClock;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads each payload once more after a client has, and names the forms that it holds. So a change
 * in what the server chooses to send cannot quietly take a form out of the test vectors.
 */
final class WireCensus implements LinkTap.Observer {
  private final Set<String> forms;
  private final Map<Integer, Object> replicas;
  private final BunchReader reader;
  private final PayloadClock clock = new PayloadClock();
  private final PayloadClock.Stamp stamp = new PayloadClock.Stamp();
  private final BunchHeads heads = new BunchHeads();
  private final Set<List<Long>> lateStates = new HashSet<>();

  WireCensus(NetClient client, Set<String> forms) {
    this.forms = forms;
    DriverCore core = DriverCore.of(client);
    replicas = Privates.get(Privates.<Object>get(core, "replicas"), "bySlot");
    reader = new BunchReader(core.world);
  }

  @Override
  public void payload(long packetNumber, byte[] payload, boolean kept) {
    if (!kept) {
      forms.add("refused payload");
      return;
    }
    BitReader in = new BitReader(payload);
    long age = clock.read(in, packetNumber, stamp);
    clock.keep(stamp);
    heads.startReading(in, age);
    for (BunchKind kind = heads.read(in); kind != null; kind = heads.read(in)) {
      ActorHistory actor = Privates.get(replicas.get(heads.slot()), "history");
      forms.add(kind + " head");
      note("age rises", heads.age() > age);
      note("age falls", heads.age() < age);
      age = heads.age();
      if (kind == BunchKind.PREDICTED) {
        note("late baseline", lateStates.contains(List.of(actor.guid(), stamp.tick - age)));
        BitReader ahead = new BitReader(payload);
        ahead.skipBits(in.bitPosition());
        forms.add(firstVector(ahead));
      }
      if (stamp.tick < actor.newestTick()) {
        lateStates.add(List.of(actor.guid(), stamp.tick));
      }
      noteParts(reader.read(in, kind, actor, stamp.tick, stamp.micros, age), kind);
    }
    if (in.readBit()) {
      in.readVarUnsigned();
      forms.add(in.readBit() ? "call that needs its slot" : "call that does not need its slot");
      note("call that needs further slots", in.readBit());
    }
  }

  @Override
  public void message(Lane lane, byte[] message) {
    if (lane != Lane.ORDERED) {
      forms.add(message.length == 0 ? "empty bulk message" : "bulk message");
    } else {
      forms.add("message that starts with " + Op.read(new BitReader(message)));
    }
  }

  private void noteParts(Bunch bunch, BunchKind kind) {
    note("level's actor", bunch.placement != null);
    if (kind == BunchKind.SPAWN) {
      return;
    }
    note("view", bunch.view != null);
    note("relations", bunch.relations != null);
    note("roster", bunch.roster != null);
    for (Bunch.Part part : bunch.parts) {
      forms.add(part.description() == null ? "component's fields" : "description");
    }
    long[] rate = Privates.get(bunch, "rate");
    if (rate != null && Arrays.stream(rate).anyMatch(part -> part != 0)) {
      forms.add(
          Arrays.stream(rate).allMatch(part -> part % 16 == 0) ? "whole rate" : "fractional rate");
    }
  }

  private static String firstVector(BitReader in) {
    if (!in.readBit()) {
      return "no error";
    } else if (in.readBit() && in.readBits(3) == 0) {
      return "no movement";
    } else if (!in.readBit()) {
      return "short vector";
    } else if (!in.readBit()) {
      return "zero vector";
    }
    in.readExpGolomb(3);
    return !in.readBit() ? "long vector xyz" : in.readBit() ? "long vector xy" : "long vector x";
  }

  private void note(String form, boolean seen) {
    if (seen) {
      forms.add(form);
    }
  }
}
