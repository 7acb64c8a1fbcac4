package dev.replication.netty.internal.browser;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.concurrent.TimeUnit;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Makes a QUIC client prove its address before it costs any state (RFC 9000 §8.1.2). A token is a
 * MAC, the time, and the connection id that the client first chose.
 */
final class RetryTokens implements QuicTokenHandler {
  private static final int MAC_BYTES = 32;
  private static final int ID_OFFSET = MAC_BYTES + Long.BYTES;
  private static final long LIFE_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final long startNanos = System.nanoTime();
  private final Mac mac;

  RetryTokens() {
    try {
      mac = Mac.getInstance("HmacSHA256");
      mac.init(KeyGenerator.getInstance("HmacSHA256").generateKey());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has HmacSHA256.", e);
    }
  }

  @Override
  public boolean writeToken(ByteBuf out, ByteBuf connectionId, InetSocketAddress address) {
    byte[] id = ByteBufUtil.getBytes(connectionId);
    long now = System.nanoTime() - startNanos;
    out.writeBytes(macOf(address, now, id)).writeLong(now).writeBytes(id);
    return true;
  }

  @Override
  public int validateToken(ByteBuf token, InetSocketAddress address) {
    if (token.readableBytes() < ID_OFFSET) {
      return -1;
    }
    int start = token.readerIndex();
    long made = token.getLong(start + MAC_BYTES);
    byte[] id = ByteBufUtil.getBytes(token, start + ID_OFFSET, token.readableBytes() - ID_OFFSET);
    boolean isOurs =
        MessageDigest.isEqual(
            ByteBufUtil.getBytes(token, start, MAC_BYTES), macOf(address, made, id));
    return isOurs && System.nanoTime() - startNanos - made < LIFE_NANOS ? ID_OFFSET : -1;
  }

  @Override
  public int maxTokenLength() {
    return ID_OFFSET + Quic.MAX_CONN_ID_LEN;
  }

  private byte[] macOf(InetSocketAddress address, long time, byte[] id) {
    byte[] host = address.getAddress().getAddress();
    mac.update(
        ByteBuffer.allocate(16)
            .putLong(time)
            .putInt(address.getPort())
            .putInt(host.length)
            .array());
    mac.update(host);
    return mac.doFinal(id);
  }
}
