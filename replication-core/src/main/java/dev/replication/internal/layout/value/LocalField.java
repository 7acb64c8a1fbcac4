package dev.replication.internal.layout.value;

import java.lang.invoke.VarHandle;

/** A field of a struct that does not replicate, and is not final. */
record LocalField(VarHandle handle) {
  /** Copies it, unless the new struct's constructor has given it an object of its own. */
  void inherit(Object fresh, Object replaced) {
    if (handle.varType().isPrimitive() || (Object) handle.get(fresh) == null) {
      handle.set(fresh, (Object) handle.get(replaced));
    }
  }
}
