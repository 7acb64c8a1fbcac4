package dev.replication.internal.server;

import dev.replication.Disconnect;
import dev.replication.LoginRequest;
import dev.replication.NetServer;
import dev.replication.VerifiedTicket;
import dev.replication.internal.wire.Credentials;
import java.net.SocketAddress;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One player's way from its request to its controller. */
final class Join implements LoginRequest {
  final ClientConnection link;
  final long startedAtNanos;
  private final NetServer server;
  private final Credentials credentials;
  private final SocketAddress address;
  private final boolean typesDiffer;
  private final TicketHolders.@Nullable Holder holder;
  private volatile @Nullable Object result;
  boolean accepted;

  /** Why the join was given up while {@code preLogin} was still deciding. */
  @Nullable Disconnect abandoned;

  Join(NetServer server, ClientConnection link, Credentials credentials, long nowNanos) {
    this.server = server;
    this.link = link;
    this.credentials = credentials;
    address = link.address();
    typesDiffer = link.typesDiffer;
    holder = link.holder;
    startedAtNanos = nowNanos;
  }

  void accept(@Nullable Object value) {
    result = value;
    accepted = true;
  }

  @Override
  public NetServer server() {
    return server;
  }

  @Override
  public Map<String, String> options() {
    return credentials.options();
  }

  @Override
  public byte[] token() {
    return credentials.token();
  }

  @Override
  public Optional<VerifiedTicket> ticket() {
    return Optional.ofNullable(holder).map(TicketHolders.Holder::ticket);
  }

  @Override
  public SocketAddress address() {
    return address;
  }

  @Override
  public boolean typesDiffer() {
    return typesDiffer;
  }

  @Override
  public @Nullable Object result() {
    return result;
  }
}
