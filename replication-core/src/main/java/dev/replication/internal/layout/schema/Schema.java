package dev.replication.internal.layout.schema;

import dev.replication.internal.layout.RpcKind;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * All that decides the bits between two ends. Conditions, push and RepNotify methods are not in it,
 * since only one end acts on each. A type, RPC or class is named by its place in its list. A name
 * may be followed by earlier ones; see {@link Name}.
 */
public record Schema(
    List<SchemaType> types, List<Rpc> rpcs, List<NetClass> classes, List<Input> inputs) {
  /** The nearest of the library's classes that a class extends. The order is that of the bytes. */
  public enum Base {
    NET_OBJECT,
    ACTOR_COMPONENT,
    ACTOR,
    PAWN,
    PLAYER_CONTROLLER
  }

  /** How a field travels. The order is that of the bytes. */
  public enum Encoding {
    VALUE,
    WORD,
    PREDICTED_WORD
  }

  /**
   * A registered class.
   *
   * @param name its binary name
   * @param parent its nearest registered superclass, or -1
   * @param fields inherited ones too, in field order
   * @param rpcs inherited ones too, by name
   */
  public record NetClass(
      String name, Base base, int parent, List<Field> fields, List<Integer> rpcs) {
    /** Returns the names of its fields. One that a subclass hides goes by its qualified name. */
    public List<Name> fieldNames() {
      Set<String> later = new HashSet<>();
      Name[] names = new Name[fields.size()];
      for (int i = names.length - 1; i >= 0; i--) {
        Name name = Name.parse(fields.get(i).name());
        names[i] =
            later.add(name.current())
                ? name
                : new Name(fields.get(i).owner() + "." + name.current(), name.former());
      }
      return List.of(names);
    }
  }

  /**
   * A replicated field.
   *
   * @param owner the simple name of the class that declares it
   */
  public record Field(String owner, String name, Encoding encoding, int type) {}

  /**
   * An RPC.
   *
   * @param owner the simple name of the class that declares it
   * @param answer the type of its answer, or nothing if there is no answer or it has no value
   */
  public record Rpc(
      String owner,
      String name,
      RpcKind kind,
      boolean reliable,
      List<Integer> parameters,
      boolean answers,
      List<Integer> answer) {}

  /**
   * The input of a {@code Prediction}.
   *
   * @param format the number by which a {@code Prediction}'s state names it
   */
  public record Input(int format, int type) {}

  /** Returns the names of its classes. */
  public List<Name> classNames() {
    return classes.stream().map(type -> Name.parse(type.name())).toList();
  }

  /** Returns, for each class, the place of the same class in another schema, or -1. */
  public int[] partnersOfClasses(Schema other) {
    return NameMatch.classes(classNames(), other.classNames());
  }

  /** Returns the names of a class's RPCs. */
  public List<Name> rpcNames(NetClass type) {
    return type.rpcs().stream().map(id -> Name.parse(rpcs.get(id).name())).toList();
  }

  /** Throws a {@code NetTypeException} if an earlier name could stand for two things. */
  public void checkFormerNames() {
    NameMatch.checkUnambiguous("", classNames());
    for (NetClass type : classes) {
      String owner = Name.parse(type.name()).simple().current() + ".";
      NameMatch.checkUnambiguous(owner, type.fieldNames());
      NameMatch.checkUnambiguous(owner, rpcNames(type));
    }
    for (SchemaType type : types) {
      NameMatch.checkUnambiguous(
          Name.parse(type.name()).current() + ".",
          type.labels().stream().map(Name::parse).toList());
    }
  }

  /**
   * Returns the first eight bytes, big-endian, of the SHA-256 of its bytes without earlier names.
   */
  public long hash() {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(SchemaFormat.write(this, false));
      return ByteBuffer.wrap(digest).getLong();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This runtime lacks SHA-256, which Java requires.", e);
    }
  }
}
