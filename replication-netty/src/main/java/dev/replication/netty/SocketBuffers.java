package dev.replication.netty;

import io.netty.channel.ChannelException;
import io.netty.channel.socket.DatagramChannelConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Enlarges the kernel's buffers, whose usual size holds fewer than a hundred full datagrams. */
final class SocketBuffers {
  private static final Logger LOG = LoggerFactory.getLogger(UdpTransport.class);

  private SocketBuffers() {}

  static void request(DatagramChannelConfig config, int bytes, boolean isServer) {
    try {
      config.setReceiveBufferSize(bytes);
      config.setSendBufferSize(bytes);
    } catch (ChannelException e) {
      LOG.debug("The kernel refused socket buffers of {} bytes.", bytes, e);
    }
    // Linux caps the size without saying so. Players can do nothing about it; operators can.
    int receiveBytes = config.getReceiveBufferSize();
    int sendBytes = config.getSendBufferSize();
    if (receiveBytes < bytes || sendBytes < bytes) {
      LOG.atLevel(isServer ? Level.INFO : Level.DEBUG)
          .log(
              "Asked for UDP buffers of {} bytes and got {} to receive and {} to send, so a busy"
                  + " server may lose bursts. On Linux, raise net.core.rmem_max and"
                  + " net.core.wmem_max.",
              bytes,
              receiveBytes,
              sendBytes);
    }
  }
}
