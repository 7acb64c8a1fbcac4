package dev.replication.internal.layout;

import dev.replication.MulticastRpc;
import dev.replication.Quantize;
import dev.replication.ServerRpc;
import dev.replication.internal.layout.value.TypeRef;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.layout.value.ValueCodecs;
import dev.replication.internal.layout.value.ValueException;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Finds, checks and numbers the RPCs of a set of classes, which it must be shown by name. */
final class RpcScanner {
  /**
   * An RPC, which is one for each way in which subclasses bind its generic parameters.
   *
   * @param owner the topmost class that binds them so
   */
  private record Binding(Method method, Class<?> owner) {
    static Binding of(Method method, Class<?> leaf) {
      List<Object> signature = signatureSeenFrom(leaf, method);
      Class<?> owner = leaf;
      while (owner != method.getDeclaringClass()
          && signatureSeenFrom(owner.getSuperclass(), method).equals(signature)) {
        owner = owner.getSuperclass();
      }
      return new Binding(method, owner);
    }

    private static List<Object> signatureSeenFrom(Class<?> leaf, Method method) {
      return List.of(Hierarchy.parametersSeenFrom(leaf, method), resultSeenFrom(leaf, method));
    }
  }

  private final ValueCodecs codecs;
  private final ClassAccess access;
  private final Mistakes mistakes;
  private final Map<Binding, RpcMethod> built = new LinkedHashMap<>();

  RpcScanner(ValueCodecs codecs, ClassAccess access, Mistakes mistakes) {
    this.codecs = codecs;
    this.access = access;
    this.mistakes = mistakes;
  }

  /** Returns the sound RPCs of a class, inherited ones included, by name. */
  Map<String, RpcMethod> scan(Class<?> leaf) {
    Map<String, Method> declared = new TreeMap<>();
    for (Class<?> type : Hierarchy.parentsFirst(leaf)) {
      refuseInInterfacesOf(type);
      for (Method method : Hierarchy.methodsOf(type)) {
        if (introducesRpc(method)) {
          Method namesake = declared.putIfAbsent(method.getName(), method);
          if (namesake != null) {
            refuseNamesake(method, namesake);
          }
        }
      }
    }
    Map<String, RpcMethod> rpcs = new HashMap<>();
    declared.forEach(
        (name, method) -> {
          Binding binding = Binding.of(method, leaf);
          RpcMethod rpc =
              built.containsKey(binding) ? built.get(binding) : build(method, binding.owner);
          if (rpc != null) {
            built.put(binding, rpc);
            rpcs.put(name, rpc);
          }
        });
    return rpcs;
  }

  List<RpcMethod> methodsById() {
    return List.copyOf(built.values());
  }

  /** Returns whether the method is an RPC that no parent already has. */
  private boolean introducesRpc(Method method) {
    List<Annotation> roles = Hierarchy.rpcAnnotations(method);
    boolean quantized =
        Arrays.stream(method.getParameters()).anyMatch(p -> p.isAnnotationPresent(Quantize.class));
    if (roles.isEmpty() && !quantized) {
      return false;
    }
    Optional<Method> parent = Hierarchy.overriddenRpc(method);
    if (parent.isPresent()) {
      if (changesRole(method, parent.get())) {
        mistakes.add(
            Names.of(method),
            "it overrides " + Names.of(parent.get()) + " with different annotations.",
            "Remove them: an override inherits its role.");
      }
      return false;
    }
    if (roles.isEmpty()) {
      mistakes.add(
          Names.of(method),
          "@Quantize does nothing on a parameter of a method that is not an RPC.",
          "Add @ServerRpc, @ClientRpc or @MulticastRpc, or remove @Quantize.");
    }
    return !roles.isEmpty();
  }

  private static boolean changesRole(Method method, Method parent) {
    for (int i = 0; i < method.getParameterCount(); i++) {
      Quantize own = method.getParameters()[i].getAnnotation(Quantize.class);
      if (own != null && !own.equals(parent.getParameters()[i].getAnnotation(Quantize.class))) {
        return true;
      }
    }
    List<Annotation> roles = Hierarchy.rpcAnnotations(method);
    return !roles.isEmpty() && !roles.equals(Hierarchy.rpcAnnotations(parent));
  }

  private @Nullable RpcMethod build(Method method, Class<?> owner) {
    Annotation role = Hierarchy.rpcAnnotations(method).get(0);
    checkDeclaration(method, role);
    List<RpcParameter> parameters = parametersOf(method, owner);
    try {
      MethodHandle validator =
          role instanceof ServerRpc server && !server.validate().isEmpty()
              ? validatorOf(method, server.validate())
              : null;
      return Modifier.isStatic(method.getModifiers())
          ? null
          : new RpcMethod(
              built.size(),
              method,
              owner,
              role,
              parameters,
              answerOf(method, owner),
              handleOf(method),
              validator);
    } catch (ValueException mistake) {
      mistakes.addAll(mistake);
      return null;
    }
  }

  private void checkDeclaration(Method method, Annotation role) {
    String place = Names.of(method);
    if (Hierarchy.rpcAnnotations(method).size() > 1) {
      mistakes.add(
          place,
          "it has more than one RPC annotation.",
          "Keep one, and write a method for each direction.");
    }
    if (method.getReturnType() != void.class
        && !(role instanceof ServerRpc server && server.reliable())) {
      mistakes.add(
          place,
          "only a reliable @ServerRpc has an answer, so this cannot return "
              + Names.of(method.getReturnType())
              + ".",
          "Make it void, and answer with another RPC or a replicated field.");
    }
    if (Modifier.isStatic(method.getModifiers())) {
      mistakes.add(place, "an RPC runs on an object, so it cannot be static.", "Remove static.");
    }
    // For these two javac turns this::method into a lambda, which hides the method's name.
    if (Modifier.isProtected(method.getModifiers())) {
      mistakes.add(
          place,
          "an RPC cannot be protected, since a reference to it from another package loses its name.",
          "Make it public, package-private or private.");
    }
    if (method.isVarArgs()) {
      mistakes.add(
          place,
          "an RPC cannot take varargs, since a reference to it loses its name.",
          "Take an array or a List.");
    }
    if (role instanceof MulticastRpc multicast
        && multicast.ignoreDistance()
        && !multicast.reliable()) {
      mistakes.add(
          place,
          "ignoreDistance works only for a reliable multicast.",
          "Remove ignoreDistance, or remove reliable = false.");
    }
  }

  private List<RpcParameter> parametersOf(Method method, Class<?> owner) {
    List<TypeRef> types = Hierarchy.parametersSeenFrom(owner, method);
    List<RpcParameter> parameters = new ArrayList<>();
    Parameter[] declared = method.getParameters();
    for (int i = 0; i < declared.length; i++) {
      Parameter parameter = declared[i];
      String name = parameter.isNamePresent() ? parameter.getName() : "argument " + (i + 1);
      String path = Names.of(method) + "(" + name + ")";
      Quantize range = parameter.getAnnotation(Quantize.class);
      try {
        ValueCodec codec = codecs.codecFor(types.get(i), range, path);
        // Generic code can only make a T[] that is really an Object[].
        Class<?> type = parameter.getType().isArray() ? parameter.getType() : types.get(i).raw();
        parameters.add(new RpcParameter(path, type, codec));
      } catch (ValueException mistake) {
        mistakes.addAll(mistake);
      }
    }
    return parameters;
  }

  private @Nullable RpcParameter answerOf(Method method, Class<?> owner) {
    TypeRef type = resultSeenFrom(owner, method);
    Class<?> declared = method.getReturnType();
    if (declared == CompletionStage.class || declared == CompletableFuture.class) {
      type = type.argument(0);
    }
    if (type.raw() == void.class || type.raw() == Void.class) {
      return null;
    }
    String path = Names.of(method) + "(its answer)";
    return new RpcParameter(path, type.raw(), codecs.codecFor(type, null, path));
  }

  private static TypeRef resultSeenFrom(Class<?> leaf, Method method) {
    return TypeRef.seenFrom(leaf, method.getDeclaringClass(), method.getGenericReturnType());
  }

  private MethodHandle validatorOf(Method rpc, String name) {
    Class<?> owner = rpc.getDeclaringClass();
    List<Method> named = Hierarchy.methodsNamed(name, owner, owner);
    for (Method method : named) {
      if (Arrays.equals(method.getParameterTypes(), rpc.getParameterTypes())
          && method.getReturnType() == boolean.class) {
        MethodHandle handle = handleOf(method);
        return Modifier.isStatic(method.getModifiers())
            ? MethodHandles.dropArguments(handle, 0, Object.class)
            : handle;
      }
    }
    String found =
        named.isEmpty()
            ? "no method of that name"
            : Names.of(named.get(0).getReturnType()) + " " + Names.withParameters(named.get(0));
    throw new ValueException(
        "%s: validate looks for boolean %s, and %s has %s. Declare that method, or name another."
            .formatted(
                Names.of(rpc),
                Names.withParameters(name, rpc.getParameterTypes()),
                Names.of(owner),
                found));
  }

  private MethodHandle handleOf(Method method) {
    return access.handle(method.getDeclaringClass(), lookup -> lookup.unreflect(method));
  }

  private void refuseNamesake(Method method, Method namesake) {
    mistakes.add(
        Names.of(method),
        "RPCs are told apart by name, and %s shares its name with %s.%s."
            .formatted(
                Names.withParameters(method),
                Names.of(namesake.getDeclaringClass()),
                Names.withParameters(namesake)),
        "Rename one of them.");
  }

  private void refuseInInterfacesOf(Class<?> type) {
    for (Class<?> implemented : type.getInterfaces()) {
      for (Method method : Hierarchy.methodsOf(implemented)) {
        if (!Hierarchy.rpcAnnotations(method).isEmpty()) {
          mistakes.add(
              Names.of(method),
              "an RPC cannot be declared in an interface.",
              "Move the annotation to the method in the class, or to a shared component.");
        }
      }
      refuseInInterfacesOf(implemented);
    }
  }
}
