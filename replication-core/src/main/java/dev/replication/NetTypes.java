package dev.replication;

import dev.replication.internal.layout.Registrations;
import dev.replication.internal.layout.RepLayoutCache;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The classes that a game replicates. Immutable: build one at start-up and share it among all
 * drivers.
 *
 * <p>Both ends register the same classes, in any order; ends that differ are told which class and
 * member it is. A client builds only registered classes, so register each actor and component class
 * that the server spawns or adds. {@link PlayerController} is always registered, and structs,
 * records and enums are found through the fields that hold them.
 *
 * <p>An unregistered subclass that declares nothing replicated travels as its nearest registered
 * parent. With a factory for the other direction, server and client code can live in separate jars.
 */
public final class NetTypes {

  private final RepLayoutCache layouts;

  private NetTypes(RepLayoutCache layouts) {
    this.layouts = layouts;
  }

  /**
   * Registers classes that each have a constructor without parameters, which may be private.
   *
   * @throws NetTypeException listing every mistake in them
   */
  @SafeVarargs
  public static NetTypes of(Class<? extends NetObject>... classes) {
    Builder builder = builder();
    for (Class<? extends NetObject> type : classes) {
      builder.add(type);
    }
    return builder.build();
  }

  /** Returns a builder, for a game that needs factories, serializers or a lookup. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the names of the registered classes. */
  @Override
  public String toString() {
    return "NetTypes" + layouts;
  }

  /** Collects classes and serializers, in any order. Not safe for use by several threads. */
  public static final class Builder {
    private final Registrations registrations = new Registrations();

    private Builder() {}

    /** Registers a class that clients build with its constructor without parameters. */
    public Builder add(Class<? extends NetObject> type) {
      registrations.add(Objects.requireNonNull(type, "type"));
      return this;
    }

    /**
     * Registers a class that clients build with {@code factory}. Each call must return a new
     * object, which may be of a subclass that declares nothing replicated.
     */
    public <T extends NetObject> Builder add(Class<T> type, Supplier<? extends T> factory) {
      registrations.add(
          Objects.requireNonNull(type, "type"), Objects.requireNonNull(factory, "factory"));
      return this;
    }

    /**
     * Encodes every field, member, element and argument declared as {@code type} in its own way.
     */
    public <T> Builder serializer(Class<T> type, NetSerializer<T> serializer) {
      registrations.addSerializer(
          Objects.requireNonNull(type, "type"), Objects.requireNonNull(serializer, "serializer"));
      return this;
    }

    /**
     * Gives access to a named module that does not open its packages to {@code dev.replication}.
     * Pass {@code MethodHandles.lookup()} from that module, once for each such module. A game on
     * the class path has no need of this.
     *
     * @throws IllegalArgumentException if the lookup lacks full access to its own module
     */
    public Builder lookup(MethodHandles.Lookup lookup) {
      if (!Objects.requireNonNull(lookup, "lookup").hasFullPrivilegeAccess()) {
        throw new IllegalArgumentException(
            "lookup must have full access to its module, and "
                + lookup
                + " does not. Pass MethodHandles.lookup().");
      }
      registrations.addLookup(lookup);
      return this;
    }

    /**
     * Checks the classes and works out how each replicates.
     *
     * @throws NetTypeException listing every mistake in them
     */
    public NetTypes build() {
      return new NetTypes(registrations.build());
    }
  }
}
