package dev.replication.internal.layout.value;

import dev.replication.NetObject;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies what a serializer has read into the value of a final field, which the serializer itself
 * cannot do. It may miss state that is not in plain fields, so the caller checks the result.
 */
record Overwriter(ValueCodecs.Access access) {
  private static final int MOST_LEVELS = 8;

  /** Returns one for a type, or null if its values cannot be changed. */
  static @Nullable Overwriter of(Class<?> type, ValueCodecs.Access access) {
    boolean mutable =
        type.isArray()
            || Collection.class.isAssignableFrom(type)
            || Map.class.isAssignableFrom(type)
            || (!StructKinds.isImmutable(type)
                && StructKinds.replicatedFields(type).stream()
                    .anyMatch(
                        field ->
                            !Modifier.isFinal(field.getModifiers())
                                || !StructKinds.isImmutable(field.getType())));
    return mutable ? new Overwriter(access) : null;
  }

  void copy(Object source, Object target) {
    try {
      copy(source, target, 0);
    } catch (IllegalAccessException closed) {
      throw Refusal.of(closed);
    }
  }

  private void copy(@Nullable Object source, @Nullable Object target, int level)
      throws IllegalAccessException {
    if (source == null
        || target == null
        || source == target
        || level > MOST_LEVELS
        || StructKinds.isImmutable(target.getClass())) {
      return;
    }
    if (target.getClass().isArray()) {
      System.arraycopy(
          source, 0, target, 0, Math.min(Array.getLength(source), Array.getLength(target)));
    } else if (target instanceof Collection<?> collection) {
      collection.clear();
      Containers.<Collection<Object>>cast(collection).addAll((Collection<?>) source);
    } else if (target instanceof Map<?, ?> map) {
      map.clear();
      Containers.<Map<Object, Object>>cast(map).putAll((Map<?, ?>) source);
    } else if (!(target instanceof NetObject)) {
      for (Field field : StructKinds.replicatedFields(source.getClass())) {
        copyField(field, source, target, level);
      }
    }
  }

  private void copyField(Field field, Object source, Object target, int level)
      throws IllegalAccessException {
    if (!field.getDeclaringClass().isInstance(target)) {
      return;
    }
    VarHandle handle = access.lookupIn(field.getDeclaringClass()).unreflectVarHandle(field);
    if (!Modifier.isFinal(field.getModifiers())) {
      handle.set(target, (Object) handle.get(source));
      return;
    }
    Object inner = (Object) handle.get(target);
    if (inner != null && !Constants.contain(inner, target.getClass())) {
      copy((Object) handle.get(source), inner, level + 1);
    }
  }
}
