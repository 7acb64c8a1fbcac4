package dev.replication.internal.world;

import dev.replication.RepCondition;
import dev.replication.RepNotify;
import dev.replication.Replicated;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import java.lang.reflect.Field;

/** Finds the condition that a field was declared with, also before its object has a layout. */
final class DeclaredConditions {
  private DeclaredConditions() {}

  static RepCondition of(ObjectState object, String name) {
    RepLayout layout = object.layout();
    RepField known = layout == null ? null : layout.field(name);
    if (known != null) {
      return known.condition();
    }
    for (Class<?> type = object.object().getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        Replicated replicated = field.getAnnotation(Replicated.class);
        if (field.getName().equals(name)
            && (replicated != null || field.isAnnotationPresent(RepNotify.class))) {
          return replicated == null ? RepCondition.NONE : replicated.condition();
        }
      }
    }
    throw new IllegalArgumentException(
        object.className()
            + "."
            + name
            + " is not a replicated field. Check the name, and mark"
            + " the field with @Replicated.");
  }
}
