package dev.replication.internal.driver;

import dev.replication.NetClient;
import dev.replication.NetTypes;
import dev.replication.internal.session.ServerTrust;
import java.util.Map;

/** What a client's builder collects; each field is documented there. */
public final class ClientSettings extends DriverSettings {
  /** The first player's options and token. */
  public Credentials credentials = new Credentials(Map.of(), new byte[0]);

  /** Which servers to talk to. */
  public ServerTrust trust = ServerTrust.loopbackOnly();

  /** Who hears what happens. */
  public NetClient.Listener listener = new NetClient.Listener() {};

  /** Makes the defaults. */
  public ClientSettings(NetTypes types) {
    super(types);
  }
}
