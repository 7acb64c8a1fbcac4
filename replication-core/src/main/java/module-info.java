/** Actor replication: everything that decides or encodes, with no socket of its own. */
// fastutil has no module descriptor, and dev.replication.netty is compiled later.
@SuppressWarnings({"requires-automatic", "module"})
module dev.replication {
  requires it.unimi.dsi.fastutil.core;
  requires org.slf4j;
  requires transitive org.jspecify;
  requires static jdk.jfr;

  exports dev.replication;
  exports dev.replication.testing;
  exports dev.replication.internal.inspection to
      dev.replication.netty;
}
