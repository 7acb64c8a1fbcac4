package dev.replication.internal.world;

import dev.replication.Actor;
import dev.replication.ActorComponent;
import dev.replication.NetObject;
import dev.replication.NetViewer;
import dev.replication.Pawn;
import dev.replication.PlayerController;
import java.util.Set;

/** The hooks that cost something to ask, and so are asked only of classes that override them. */
public enum Hook {
  /** {@code preReplication}. */
  PRE_REPLICATION("preReplication"),
  /** {@code isNetRelevantFor}. */
  RELEVANCY_VETO("isNetRelevantFor", NetViewer.class),
  /** {@code netPriorityFor}. */
  PRIORITY("netPriorityFor", NetViewer.class, double.class),
  /** {@code viewLocation}. */
  VIEW_LOCATION("viewLocation"),
  /** {@code viewDirection}. */
  VIEW_DIRECTION("viewDirection");

  private static final ClassValue<Integer> OVERRIDDEN =
      new ClassValue<>() {
        @Override
        protected Integer computeValue(Class<?> type) {
          int bits = 0;
          for (Hook hook : values()) {
            bits |= hook.isOverriddenBy(type) ? 1 << hook.ordinal() : 0;
          }
          return bits;
        }
      };

  private static final Set<Class<?>> LIBRARY_CLASSES =
      Set.of(
          NetObject.class, ActorComponent.class, Actor.class, Pawn.class, PlayerController.class);

  private final String method;

  @SuppressWarnings("ImmutableEnumChecker") // Never written or handed out.
  private final Class<?>[] parameters;

  Hook(String method, Class<?>... parameters) {
    this.method = method;
    this.parameters = parameters;
  }

  /** Returns one bit, by ordinal, for each hook that {@code type} overrides. */
  static int overriddenBy(Class<?> type) {
    return OVERRIDDEN.get(type);
  }

  private boolean isOverriddenBy(Class<?> type) {
    for (Class<?> level = type; !LIBRARY_CLASSES.contains(level); level = level.getSuperclass()) {
      if (isDeclaredBy(level)) {
        return true;
      }
    }
    return false;
  }

  private boolean isDeclaredBy(Class<?> type) {
    try {
      return type.getDeclaredMethod(method, parameters) != null;
    } catch (NoSuchMethodException absent) {
      return false;
    } catch (LinkageError unreadable) {
      return true; // Asking a hook needlessly is only slower.
    }
  }
}
