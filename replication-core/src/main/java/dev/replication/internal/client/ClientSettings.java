package dev.replication.internal.client;

import dev.replication.Destination;
import dev.replication.NetClient;
import dev.replication.NetException;
import dev.replication.NetTypes;
import dev.replication.Transport;
import dev.replication.internal.driver.DriverSettings;
import dev.replication.internal.session.Pass;
import dev.replication.internal.session.ServerTrust;
import dev.replication.internal.ticket.TicketParts;
import dev.replication.internal.wire.Credentials;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a client's builder collects; each field is documented there. */
public final class ClientSettings extends DriverSettings {
  /** The first player's options and token. */
  public Credentials credentials = new Credentials(Map.of(), new byte[0]);

  /** Which servers to talk to. */
  public ServerTrust trust = ServerTrust.loopbackOnly();

  /** Who hears what happens. */
  public NetClient.Listener listener = new NetClient.Listener() {};

  Pass pass = Pass.NONE;

  /** Opens the transport after a hand-off. Only a client with a ticket has one. */
  @Nullable Function<Destination, ? extends Transport> dialer;

  /** Makes the defaults. */
  public ClientSettings(NetTypes types, BiFunction<String, Throwable, NetException> exceptions) {
    super(types, exceptions);
  }

  private ClientSettings(ClientSettings other) {
    super(other);
    listener = other.listener;
  }

  /** Returns a copy that joins with a ticket. */
  public ClientSettings withTicket(
      TicketParts ticket, Function<Destination, ? extends Transport> dialer) {
    ClientSettings copy = new ClientSettings(this);
    copy.credentials = new Credentials(credentials.options(), ticket.body()).checked(limits);
    copy.trust = ServerTrust.any().pin(ticket.destination().fingerprint());
    copy.pass = ticket.pass();
    copy.dialer = dialer;
    return copy;
  }
}
