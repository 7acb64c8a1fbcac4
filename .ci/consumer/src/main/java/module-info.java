module game {
  requires dev.replication.netty;

  opens game to
      dev.replication;
}
