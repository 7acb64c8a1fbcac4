package dev.replication.internal.layout;

import dev.replication.NetLimits;
import dev.replication.NetObject;
import dev.replication.NetTypes;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.ErrorSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stands in for a driver: knows some objects, and records what it is told. */
final class FakeDriver implements Freezer, Resolver, ErrorSink, SampleListener {
  final Map<Long, Object> objects = new HashMap<>();
  final List<String> changed = new ArrayList<>();
  final List<String> clamped = new ArrayList<>();
  final List<String> errors = new ArrayList<>();

  static RepLayout layoutOf(Class<? extends NetObject> type) {
    return RepLayoutCache.of(NetTypes.of(type)).layoutOf(type);
  }

  @Override
  public NetLimits limits() {
    return NetLimits.DEFAULT;
  }

  @Override
  public long guidOf(Object object) {
    return objects.entrySet().stream()
        .filter(entry -> entry.getValue() == object)
        .findFirst()
        .orElseThrow(() -> new ValueException("never spawned"))
        .getKey();
  }

  @Override
  public void clamped(String member, double value) {
    clamped.add(member + "=" + value);
  }

  @Override
  public Object find(long guid) {
    return objects.get(guid);
  }

  @Override
  public void report(Object subject, String member, Throwable error) {
    errors.add(member + ": " + error.getMessage());
  }

  @Override
  public void changed(RepField field, Object previousFrozen) {
    changed.add(field.name());
  }

  @Override
  public void failed(RepField field, RuntimeException error) {
    report(null, field.qualifiedName(), error);
  }
}
