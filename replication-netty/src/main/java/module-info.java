/** The UDP transport and the inspector for replication, on Netty. */
@SuppressWarnings("requires-automatic") // Micrometer has no module descriptor.
module dev.replication.netty {
  requires transitive dev.replication;
  requires transitive io.netty.transport;
  requires io.netty.buffer;
  requires io.netty.codec;
  requires io.netty.codec.http;
  requires static io.netty.codec.http3;
  requires static io.netty.codec.classes.quic;
  requires io.netty.common;
  requires io.netty.handler;
  requires java.net.http;
  requires org.slf4j;
  requires static micrometer.core;

  exports dev.replication.netty;
}
