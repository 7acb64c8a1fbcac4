package dev.replication.internal.layout.match;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.value.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An RPC as the server has it, with the types of the server's schema. */
public record SentRpc(int id, Schema.Rpc rpc, List<Shape> types) {
  /** Reads a call's arguments, as frozen values of the server's types. */
  public @Nullable Object[] readArguments(BitReader in, NetLimits limits) {
    return parameters().stream().map(type -> type.valueCodec().read(in, limits)).toArray();
  }

  /** Returns its name after that of its declaring class. */
  public String qualifiedName() {
    return rpc.owner() + "." + Name.parse(rpc.name()).current();
  }

  List<Shape> parameters() {
    return rpc.parameters().stream().map(types::get).toList();
  }

  @Nullable Shape answer() {
    return rpc.answer().isEmpty() ? null : types.get(rpc.answer().get(0));
  }
}
