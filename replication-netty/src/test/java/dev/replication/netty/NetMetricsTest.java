package dev.replication.netty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.replication.Match;
import dev.replication.NetServer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

class NetMetricsTest {
  private final MeterRegistry registry = new SimpleMeterRegistry();

  private double gauge(String name) {
    return registry.get("replication." + name).gauge().value();
  }

  private double refusals() {
    return registry
        .get("replication.events")
        .tag("kind", "joins_refused")
        .functionCounter()
        .count();
  }

  @Test
  void hostHasTheSameMetersHoweverManyMatchesComeAndGo() {
    Match duel =
        new Match() {
          @Override
          public void configure(NetServer.Builder server) {
            server.maxConnections(1);
          }
        };
    try (LiveHost live = new LiveHost(name -> duel, host -> host)) {
      NetMetrics.of(live.host).bindTo(registry);
      int meters = registry.getMeters().size();
      System.gc();
      live.join("a");
      live.join("b");
      live.connect("a");
      live.await(() -> gauge("connections") == 2 && refusals() == 1);
      live.await(() -> gauge("sent.bytes.per.second") > 0);
      assertThat(gauge("matches")).isEqualTo(2);
      assertThat(gauge("actors")).isEqualTo(2);

      live.host.close();
      live.await(() -> gauge("connections") == 0);
      assertThat(refusals()).isEqualTo(1);
      assertThat(registry.getMeters()).hasSize(meters);
    }
  }

  @Test
  void driversInOneRegistryAreToldApartByTheGamesTags() {
    try (LiveHost live = new LiveHost()) {
      NetMetrics.of(live.join("a"), "end", "client").bindTo(registry);
      NetMetrics.of(live.host.matches().get("a"), "end", "server").bindTo(registry);
      live.await(
          () ->
              registry.get("replication.frame.longest").tag("end", "server").timeGauge().value()
                  > 0);
      assertThat(registry.get("replication.connections").tag("end", "client").gauge().value())
          .isEqualTo(1);
    }
  }
}
