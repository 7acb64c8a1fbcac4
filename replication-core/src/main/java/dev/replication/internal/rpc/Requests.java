package dev.replication.internal.rpc;

import dev.replication.RequestFailedException;
import dev.replication.RequestFailedException.Reason;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.MalformedDataException;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.WireRpc;
import dev.replication.internal.layout.value.Adapter;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.wire.Answer;
import dev.replication.internal.world.World;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A client's calls that wait for their answers. Both ends number them in the order of the lane. */
public final class Requests {
  private record Waiting(
      RpcMethod method, WireRpc wire, CompletableFuture<@Nullable Object> answer) {
    void fail(Reason reason, @Nullable Throwable cause) {
      answer.completeExceptionally(
          new RequestFailedException(method.qualifiedName(), reason, cause));
    }
  }

  private final World world;
  private final Resolver resolver;
  private final Map<Long, Waiting> waiting = new LinkedHashMap<>();
  private long count;

  Requests(World world, Resolver resolver) {
    this.world = world;
    this.resolver = resolver;
  }

  /** Reads an answer, and completes its stage. */
  public void read(BitReader in) {
    Answer head = Answer.read(in);
    Waiting request = waiting.get(head.request());
    if (request == null) {
      throw new MalformedDataException("an answer is to no open request");
    }
    Reason failure = head.failure();
    Object frozen = failure == null ? request.wire.readAnswer(in, world.limits()) : null;
    waiting.remove(head.request());
    if (failure != null || frozen == Adapter.LOST) {
      request.fail(failure != null ? failure : Reason.TYPES_DIFFER, null);
      return;
    }
    try {
      request.answer.complete(request.method.thawAnswer(frozen, resolver));
    } catch (RuntimeException error) {
      world.errors().report(null, request.method.qualifiedName(), error);
      request.fail(Reason.THREW, error);
    }
  }

  /** Fails all that wait, as the connection has ended. */
  public void failAll() {
    List<Waiting> all = List.copyOf(waiting.values());
    waiting.clear();
    all.forEach(request -> request.fail(Reason.DISCONNECTED, null));
  }

  /** Numbers a request. Without a stage, its answer is read and thrown away. */
  void add(RpcMethod method, WireRpc wire, @Nullable CompletableFuture<@Nullable Object> answer) {
    waiting.put(
        ++count, new Waiting(method, wire, answer != null ? answer : new CompletableFuture<>()));
  }
}
