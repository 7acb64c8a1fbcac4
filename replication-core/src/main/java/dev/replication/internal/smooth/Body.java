package dev.replication.internal.smooth;

import dev.replication.Rotator;
import dev.replication.Vec3;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.match.ClassMatch;
import dev.replication.internal.layout.match.ServerBuild;
import dev.replication.internal.world.ActorState;
import dev.replication.internal.world.ComponentState;
import dev.replication.internal.world.Conditions;
import dev.replication.internal.world.Connection;
import dev.replication.internal.world.ObjectState;
import dev.replication.internal.world.Placement;
import dev.replication.internal.world.Pose;
import dev.replication.internal.world.World;
import java.util.ArrayList;
import java.util.List;

/**
 * What a predicting client gets of an actor unrounded, so that its steps start from the very
 * numbers that the server's do, whatever precision everyone else gets.
 *
 * @param base the guid of the actor that the location and rotation are relative to, or 0
 */
public record Body(
    long guid, long base, Vec3 location, Rotator rotation, Vec3 velocity, List<Exact> fields) {

  /** The quantized numbers in one field of the actor or a component, as raw bits. */
  @SuppressWarnings("ArrayRecordComponent") // Only sent, never compared.
  public record Exact(long object, int field, long[] numbers) {}

  /** Takes an actor's movement, and the quantized fields that a connection receives. */
  static Body of(ActorState actor, Connection connection) {
    List<Exact> fields = new ArrayList<>();
    int conditions = Conditions.of(actor, connection);
    addFields(actor, conditions, fields);
    for (ComponentState component : actor.allComponents()) {
      if (isVisible(component, connection, conditions)) {
        addFields(component, conditions, fields);
      }
    }
    ActorState base = actor.base();
    boolean relative = base != null && base.holders().slotAt(connection) >= 0;
    Pose pose = relative ? Placement.of(actor).pose() : actor.movement().pose();
    return new Body(
        actor.guid(),
        base != null && relative ? base.guid() : 0,
        pose.location(),
        pose.rotation(),
        actor.movement().velocity(),
        fields);
  }

  /** Writes this over a replica that has its received state. Without the base, that pose stays. */
  void applyTo(ActorState actor) {
    World world = actor.requireWorld();
    ActorState carrier = world.objects().find(base) instanceof ActorState found ? found : null;
    if (base == 0 || carrier != null) {
      new Placement(carrier, new Pose(location, rotation)).applyTo(actor);
    }
    actor.setVelocity(velocity);
    for (Exact exact : fields) {
      ObjectState object = world.objects().find(exact.object);
      RepLayout layout = object == null || object.root() != actor ? null : object.layout();
      ServerBuild build = world.serverBuild();
      ClassMatch match = build == null ? null : build.partnerOf(layout);
      int field = match == null ? exact.field : match.twinOf(exact.field);
      if (object != null && layout != null && field >= 0 && field < layout.fieldCount()) {
        layout.field(field).writeExactNumbers(object.object(), exact.numbers);
      }
    }
  }

  private static boolean isVisible(ObjectState object, Connection connection, int conditions) {
    if (!(object instanceof ComponentState component)) {
      return true;
    }
    String group = component.group();
    return component.replicates()
        && Conditions.holds(conditions, component.condition())
        && (group == null || connection.isInGroup(group))
        && isVisible(component.parent(), connection, conditions);
  }

  private static void addFields(ObjectState object, int conditions, List<Exact> into) {
    RepLayout layout = object.layout();
    for (int i = 0; layout != null && i < layout.fieldCount(); i++) {
      RepField field = layout.field(i);
      if (field.hasQuantizedNumbers()
          && Conditions.holds(conditions, object.fieldCondition(field.name()))) {
        into.add(new Exact(object.guid(), i, field.exactNumbers(object.object())));
      }
    }
  }
}
