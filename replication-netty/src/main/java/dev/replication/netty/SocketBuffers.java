package dev.replication.netty;

import io.netty.channel.ChannelException;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramChannelConfig;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Enlarges the kernel's buffers, whose usual size holds fewer than a hundred full datagrams. */
final class SocketBuffers {
  private static final Logger LOG = LoggerFactory.getLogger(UdpTransport.class);

  private final int bytes;
  private boolean tellsOfShortfall;

  /** Players can do nothing about a shortfall, so only a server tells of one, and once. */
  SocketBuffers(int bytes, boolean isServer) {
    this.bytes = bytes;
    tellsOfShortfall = isServer;
  }

  DatagramChannel enlarge(DatagramChannel channel) {
    DatagramChannelConfig config = channel.config();
    try {
      config.setReceiveBufferSize(bytes);
      config.setSendBufferSize(bytes);
    } catch (ChannelException e) {
      LOG.debug("The kernel refused socket buffers of {} bytes.", bytes, e);
    }
    // Linux caps the size without saying so.
    int receiveBytes = config.getReceiveBufferSize();
    int sendBytes = config.getSendBufferSize();
    if (tellsOfShortfall && (receiveBytes < bytes || sendBytes < bytes)) {
      tellsOfShortfall = false;
      LOG.info(
          "Asked for UDP buffers of {} bytes and got {} to receive and {} to send, so a busy"
              + " server may lose bursts. On Linux, raise net.core.rmem_max and"
              + " net.core.wmem_max.",
          bytes,
          receiveBytes,
          sendBytes);
    }
    return channel;
  }
}
