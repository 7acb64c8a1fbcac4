package dev.replication.internal.layout.match;

import dev.replication.NetLimits;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.RpcKind;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.WireRpc;
import dev.replication.internal.layout.value.Adapter;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.ValueException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of this client's RPCs with the server's of the same name.
 *
 * @param arguments from the caller's types to the callee's
 * @param answer null if this end has no use for the answer's value
 */
public record RpcMatch(
    RpcMethod own,
    SentRpc sent,
    List<Adapter> arguments,
    @Nullable Adapter answer,
    Mismatches mismatches)
    implements WireRpc {
  /** Returns the match, or null if the two differ in direction, parameters or answer. */
  static @Nullable RpcMatch of(RpcMethod own, SentRpc sent, Mismatches mismatches) {
    boolean toServer = own.kind() == RpcKind.SERVER;
    List<Adapter> arguments =
        toServer
            ? mismatches.leaving.between(own.parameterShapes(), sent.parameters())
            : mismatches.arriving.between(sent.parameters(), own.parameterShapes());
    Shape wanted = own.answerShape();
    Shape given = sent.answer();
    Adapter answer =
        wanted == null || given == null ? null : mismatches.arriving.between(given, wanted);
    boolean fits =
        toServer == (sent.rpc().kind() == RpcKind.SERVER)
            && (sent.rpc().answers() || !own.answers())
            && (wanted == null || answer != null);
    return fits && arguments != null
        ? new RpcMatch(own, sent, arguments, answer, mismatches)
        : null;
  }

  /** Returns frozen arguments in the callee's types, or null if one is too large for its own. */
  public @Nullable Object @Nullable [] adapt(@Nullable Object[] frozen) {
    @Nullable Object[] adapted = new Object[frozen.length];
    mismatches.member = qualifiedName();
    try {
      Arrays.setAll(adapted, i -> arguments.get(i).adaptArgument(frozen[i]));
    } catch (ValueException pastALimit) {
      return null;
    }
    return Arrays.asList(adapted).contains(Adapter.LOST) ? null : adapted;
  }

  @Override
  public int id() {
    return sent.id();
  }

  @Override
  public String qualifiedName() {
    return own.qualifiedName();
  }

  @Override
  public boolean isReliable() {
    return own.isReliable() || sent.rpc().reliable() || answers();
  }

  @Override
  public boolean answers() {
    return sent.rpc().answers();
  }

  @Override
  public void writeArguments(BitWriter out, @Nullable Object[] live, Freezer freezer) {
    @Nullable Object[] frozen = own.freezeArguments(live, freezer);
    List<Shape> types = sent.parameters();
    for (int i = 0; i < frozen.length; i++) {
      types.get(i).valueCodec().write(out, arguments.get(i).adapt(frozen[i]));
    }
  }

  /** Returns {@link Adapter#LOST} for an answer that this end's type cannot hold. */
  @Override
  public @Nullable Object readAnswer(BitReader in, NetLimits limits) {
    Shape type = sent.answer();
    Object frozen = type == null ? null : type.valueCodec().read(in, limits);
    mismatches.member = qualifiedName();
    try {
      return answer == null ? null : answer.adaptOver(frozen, null);
    } catch (ValueException pastALimit) {
      return Adapter.LOST;
    }
  }
}
