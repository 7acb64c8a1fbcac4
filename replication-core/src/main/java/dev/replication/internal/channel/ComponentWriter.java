package dev.replication.internal.channel;

import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.state.ActorState;
import dev.replication.internal.state.Audience;
import dev.replication.internal.state.ComponentState;
import dev.replication.internal.state.Conditions;
import dev.replication.internal.state.Shadow;
import dev.replication.internal.state.World;
import java.util.List;
import java.util.Objects;

/**
 * Writes the part of a bunch that concerns components.
 *
 * <pre>
 * components  = 0 | 1 roster; (1 component)* 0
 * roster      = gamma(count), then each guid as varUnsigned of its step from the last (or the actor's)
 * component   = varUnsigned(guid - actor's); 0 fields | 1 description
 * description = class id; varUnsigned(parent's guid - actor's); default bit;
 *               1 name | 0 gamma(ordinal + 1); 0 | 1 fields, initial fields
 * </pre>
 */
final class ComponentWriter {
  private final World world;
  private final Changelist changes;
  private int conditions;
  private int unsettled;

  ComponentWriter(World world) {
    this.world = world;
    changes = new Changelist(world.costs());
  }

  /** Writes what the client lacks, and returns whether that was anything. */
  boolean write(BitWriter out, ActorState actor, long key, Audience audience, long baseline) {
    conditions = BunchKey.conditions(key);
    unsettled = BunchKey.unsettled(key);
    List<ComponentState> components = actor.allComponents();
    boolean any = baseline == 0 ? !components.isEmpty() : rosterChanged(actor, baseline);
    out.writeBit(any);
    if (any) {
      writeRoster(out, actor);
    }
    for (int i = 0; i < components.size(); i++) {
      any |= writeComponent(out, components.get(i), actor, audience, baseline);
    }
    out.writeBit(false);
    return any;
  }

  static boolean rosterChanged(ActorState actor, long baseline) {
    return Objects.requireNonNull(actor.shadow()).rosterChangedAt() > baseline;
  }

  private static void writeRoster(BitWriter out, ActorState actor) {
    out.writeGamma(actor.allComponents().size());
    long previous = actor.guid();
    for (ComponentState component : actor.allComponents()) {
      out.writeVarUnsigned(component.guid() - previous);
      previous = component.guid();
    }
  }

  private boolean writeComponent(
      BitWriter out, ComponentState component, ActorState actor, Audience audience, long baseline) {
    Shadow shadow = component.shadow();
    if (shadow == null) {
      return false;
    }
    boolean described = needsDescription(component, baseline);
    if (described) {
      if (!component.isKnownTo(audience, creationConditions(component, baseline))) {
        return false;
      }
    } else {
      changes.pickChanged(shadow, conditions, unsettled, baseline);
      if (changes.isEmpty() || !component.isVisibleTo(audience, conditions)) {
        return false;
      }
    }
    out.writeBit(true);
    out.writeVarUnsigned(component.guid() - actor.guid());
    out.writeBit(described);
    if (described) {
      writeIdentity(out, component, shadow, actor);
      writeWhole(out, component, shadow, audience, baseline);
    } else {
      changes.write(out, shadow, world.tick(), null);
    }
    return true;
  }

  private void writeIdentity(
      BitWriter out, ComponentState component, Shadow shadow, ActorState actor) {
    out.writeBits(
        shadow.layout().declared().classId(), BitWriter.bitsFor(world.layouts().classCount()));
    out.writeVarUnsigned(component.parent().guid() - actor.guid());
    out.writeBit(component.isDefault());
    String name = component.name();
    out.writeBit(name != null);
    if (name != null) {
      out.writeString(name);
    } else {
      out.writeGamma(component.ordinal() + 1L);
    }
  }

  private void writeWhole(
      BitWriter out, ComponentState component, Shadow shadow, Audience audience, long baseline) {

    boolean visible = component.isVisibleTo(audience, creationConditions(component, baseline));
    out.writeBit(visible);
    if (visible) {
      int later = component.isVisibleTo(audience, conditions) ? conditions : 0;
      changes.pickChanged(shadow, later, 0, 0);
      changes.write(out, shadow, world.tick(), null);
      changes.pickInitial(shadow, conditions, later);
      changes.write(out, shadow, world.tick(), null);
    }
  }

  private int creationConditions(ComponentState component, long baseline) {
    return conditions | (component.addedAt() > baseline ? Conditions.INITIAL : 0);
  }

  private boolean needsDescription(ComponentState component, long baseline) {
    return component.describedAt() > baseline
        || Conditions.holds(unsettled, component.condition())
        || (component.group() != null && (unsettled & BunchKey.GROUPS) != 0)
        || (component.parent() instanceof ComponentState above
            && needsDescription(above, baseline));
  }
}
