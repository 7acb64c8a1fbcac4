/** Actor replication: everything that decides or encodes, with no socket or thread of its own. */
@SuppressWarnings("requires-automatic") // fastutil has no module descriptor.
module dev.replication {
  requires it.unimi.dsi.fastutil.core;
  requires org.slf4j;
  requires transitive org.jspecify;
  requires static jdk.jfr;

  exports dev.replication;
  exports dev.replication.testing;
}
