/** The UDP transport and the inspector for replication, on Netty. */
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
  requires org.slf4j;

  exports dev.replication.netty;
}
