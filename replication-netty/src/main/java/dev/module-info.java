/** The UDP transport for replication, on Netty. */
module dev.replication.netty {
  requires transitive dev.replication;
  requires transitive io.netty.transport;
  requires io.netty.buffer;
  requires io.netty.common;
  requires org.slf4j;

  exports dev.replication.netty;
}
