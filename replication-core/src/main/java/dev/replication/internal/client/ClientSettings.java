package dev.replication.internal.client;

import dev.replication.NetClient;
import dev.replication.NetException;
import dev.replication.NetTypes;
import dev.replication.internal.driver.DriverSettings;
import dev.replication.internal.session.ServerTrust;
import dev.replication.internal.wire.Credentials;
import java.util.Map;
import java.util.function.BiFunction;

/** What a client's builder collects; each field is documented there. */
public final class ClientSettings extends DriverSettings {
  /** The first player's options and token. */
  public Credentials credentials = new Credentials(Map.of(), new byte[0]);

  /** Which servers to talk to. */
  public ServerTrust trust = ServerTrust.loopbackOnly();

  /** Who hears what happens. */
  public NetClient.Listener listener = new NetClient.Listener() {};

  /** Makes the defaults. */
  public ClientSettings(NetTypes types, BiFunction<String, Throwable, NetException> exceptions) {
    super(types, exceptions);
  }
}
