package dev.replication.internal.layout;

import static java.lang.invoke.MethodType.methodType;

import dev.replication.ClientRpc;
import dev.replication.MulticastRpc;
import dev.replication.NetLimits;
import dev.replication.ServerRpc;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.bits.BitWriter;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.TypeTable;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Resolver;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.ValueCodec;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One RPC, shared by the class that declares it and all its subclasses. Immutable. */
public final class RpcMethod implements WireRpc {
  private final int id;
  private final Method method;
  private final Class<?> owner;
  private final String qualifiedName;
  private final RpcKind kind;
  private final boolean reliable;
  private final boolean ignoresDistance;
  private final RpcParameter[] parameters;

  /** Null also for a stage of {@code Void}, whose answer says only that it has completed. */
  private final @Nullable RpcParameter answer;

  private final MethodHandle body;
  private final @Nullable MethodHandle validator;

  RpcMethod(
      int id,
      Method method,
      Class<?> owner,
      Annotation role,
      List<RpcParameter> parameters,
      @Nullable RpcParameter answer,
      MethodHandle body,
      @Nullable MethodHandle validator) {
    this.id = id;
    this.method = method;
    this.owner = owner;
    this.qualifiedName = Names.of(owner) + "." + method.getName();
    this.parameters = parameters.toArray(new RpcParameter[0]);
    this.answer = answer;
    this.body = spread(body, Object.class);
    this.validator = validator == null ? null : spread(validator, boolean.class);
    this.ignoresDistance = role instanceof MulticastRpc multicast && multicast.ignoreDistance();
    if (role instanceof ServerRpc server) {
      kind = RpcKind.SERVER;
      reliable = server.reliable();
    } else if (role instanceof ClientRpc client) {
      kind = RpcKind.CLIENT;
      reliable = client.reliable();
    } else {
      kind = RpcKind.MULTICAST;
      reliable = ((MulticastRpc) role).reliable();
    }
  }

  @Override
  public int id() {
    return id;
  }

  /** Returns which way it travels. */
  public RpcKind kind() {
    return kind;
  }

  @Override
  public boolean isReliable() {
    return reliable;
  }

  /** Returns whether it also goes to connections that are merely out of range. */
  public boolean ignoresDistance() {
    return ignoresDistance;
  }

  @Override
  public boolean answers() {
    return method.getReturnType() != void.class;
  }

  /** Returns whether the method gives its answer as a stage. */
  public boolean answersLater() {
    return CompletionStage.class.isAssignableFrom(method.getReturnType());
  }

  @Override
  public String qualifiedName() {
    return qualifiedName;
  }

  /** Returns the class that every target must be an instance of. */
  public Class<?> declaringType() {
    return owner;
  }

  /**
   * Checks that the method can take these arguments, with Java's widening of primitives. The other
   * methods here widen as they go, so the arguments are left as they are.
   *
   * @throws IllegalArgumentException with the fix, if it cannot
   */
  public void checkArguments(@Nullable Object[] live) {
    checkCount(live);
    for (int i = 0; i < parameters.length; i++) {
      parameters[i].convert(live[i]);
    }
  }

  /** Nothing is written unless all of them can be. */
  @Override
  public void writeArguments(BitWriter out, @Nullable Object[] live, Freezer freezer) {
    @Nullable Object[] frozen = freezeArguments(live, freezer);
    for (int i = 0; i < parameters.length; i++) {
      parameters[i].codec().write(out, frozen[i]);
    }
  }

  /** Returns the arguments as they are now, frozen. */
  public @Nullable Object[] freezeArguments(@Nullable Object[] live, Freezer freezer) {
    checkCount(live);
    @Nullable Object[] frozen = new Object[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      ValueCodec codec = parameters[i].codec();
      Object argument = parameters[i].convert(live[i]);
      frozen[i] =
          kind == RpcKind.SERVER
              ? Rehearsal.freeze(codec, argument, freezer)
              : codec.freeze(argument, null, freezer);
    }
    return frozen;
  }

  /** Reads what {@link #writeArguments} wrote, as frozen values. */
  public @Nullable Object[] readArguments(BitReader in, NetLimits limits) {
    @Nullable Object[] frozen = new Object[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      frozen[i] = parameters[i].codec().read(in, limits);
    }
    return frozen;
  }

  /** Returns the type of each parameter. */
  public List<Shape> parameterShapes() {
    return Arrays.stream(parameters).map(parameter -> Shape.of(parameter.codec())).toList();
  }

  /** Returns the type of its answer's value, or null if there is none. */
  public @Nullable Shape answerShape() {
    return answer == null ? null : Shape.of(answer.codec());
  }

  /** Visits the guid of every reference in frozen arguments. */
  public void forEachReference(@Nullable Object[] frozen, LongConsumer visitor) {
    for (int i = 0; i < parameters.length; i++) {
      parameters[i].codec().forEachReference(frozen[i], visitor);
    }
  }

  /** Returns whether frozen arguments refer to an object that the resolver lacks. */
  public boolean lacksAnObject(@Nullable Object[] frozen, Resolver resolver) {
    LongArrayList guids = new LongArrayList();
    forEachReference(frozen, guids::add);
    return guids.longStream().anyMatch(guid -> resolver.find(guid) == null);
  }

  /** Returns live arguments, in which an object that the resolver lacks is null. */
  public @Nullable Object[] thawArguments(@Nullable Object[] frozen, Resolver resolver) {
    @Nullable Object[] live = new Object[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      ValueCodec codec = parameters[i].codec();
      live[i] = codec.thaw(codec.resolve(frozen[i], resolver));
    }
    return live;
  }

  /** Captures an answer as it is now. */
  public void writeAnswer(BitWriter out, @Nullable Object live, Freezer freezer) {
    if (answer != null) {
      answer.codec().write(out, answer.codec().freeze(answer.convert(live), null, freezer));
    }
  }

  @Override
  public @Nullable Object readAnswer(BitReader in, NetLimits limits) {
    return answer == null ? null : answer.codec().read(in, limits);
  }

  /** Returns a live answer, in which an object that the resolver lacks is null. */
  public @Nullable Object thawAnswer(@Nullable Object frozen, Resolver resolver) {
    return answer == null ? null : answer.codec().thaw(answer.codec().resolve(frozen, resolver));
  }

  /** Returns the verdict of the game's validation method, or true if there is none. */
  public boolean validate(Object target, @Nullable Object[] live) throws Throwable {
    return validator == null || (boolean) validator.invokeExact(target, live);
  }

  /** Runs the method, or its override in the target's class, and returns what that returns. */
  public @Nullable Object invoke(Object target, @Nullable Object[] live) throws Throwable {
    return (Object) body.invokeExact(target, live);
  }

  @Override
  public String toString() {
    return qualifiedName;
  }

  Schema.Rpc describe(TypeTable table) {
    List<Integer> types =
        Arrays.stream(parameters).map(parameter -> parameter.codec().describe(table)).toList();
    List<Integer> answered =
        Stream.ofNullable(answer).map(it -> it.codec().describe(table)).toList();
    return new Schema.Rpc(
        Names.of(owner),
        Name.of(method.getName(), method).text(),
        kind,
        reliable,
        types,
        answers(),
        answered);
  }

  private void checkCount(@Nullable Object[] live) {
    if (live.length != parameters.length) {
      throw new IllegalArgumentException(
          "%s: it was called with %d argument(s). Pass %d, as in %s."
              .formatted(
                  qualifiedName, live.length, parameters.length, Names.withParameters(method)));
    }
  }

  private static MethodHandle spread(MethodHandle direct, Class<?> result) {
    return direct
        .asFixedArity()
        .asSpreader(Object[].class, direct.type().parameterCount() - 1)
        .asType(methodType(result, Object.class, Object[].class));
  }
}
