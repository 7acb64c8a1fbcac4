package dev.replication.internal.layout.match;

import dev.replication.RepCondition;
import dev.replication.internal.layout.FrozenField;
import dev.replication.internal.layout.ReceivedFields;
import dev.replication.internal.layout.RepField;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RpcMethod;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.NameMatch;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.value.Adapter;
import dev.replication.internal.layout.value.FieldAccess;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.ValueException;
import dev.replication.internal.support.Log;
import dev.replication.internal.support.PeerText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of the server's classes, and which of its fields and RPCs are which of this client's. */
public final class ClassMatch {
  /** In the place of a partner: it has one by name, which extends another of the base classes. */
  static final int OTHER_BASE = -2;

  private static final Log LOG = new Log(ClassMatch.class);

  private record Link(Shape sent, FrozenField own, Adapter adapter, boolean isSameType) {}

  private final ServerBuild build;
  private final Schema.NetClass sent;
  private final String name;
  private final @Nullable RepLayout own;
  private final List<RepField> fields = new ArrayList<>();
  private final @Nullable Link[] links;
  private final Map<Integer, RpcMatch> bySentRpc = new HashMap<>();
  private final Map<RpcMethod, RpcMatch> byOwnRpc = new HashMap<>();

  ClassMatch(ServerBuild build, Schema.NetClass sent, int partner) {
    this.build = build;
    this.sent = sent;
    name = PeerText.escape(Name.parse(sent.name()).current());
    own = build.own.byId(partner);
    links = new Link[sent.fields().size()];
    sent.fields().forEach(field -> fields.add(readerOf(field)));
    if (own != null) {
      linkFields(own, build.own.schema().classes().get(partner));
      linkRpcs(build.own.schema().classes().get(partner));
    } else if (partner == OTHER_BASE) {
      build.report(
          name
              + " extends another of the library's classes on the server, so its objects are left out. Bring both ends to one build.");
    } else {
      LOG.warn(
          "The server has objects of {}, which this client lacks, so they are left out.", name);
    }
  }

  /** Returns its name on the server, which is safe to log. */
  public String name() {
    return name;
  }

  /** Returns the nearest of the library's classes that it extends. */
  public Schema.Base base() {
    return sent.base();
  }

  /** Returns this client's class, or null if it has none. */
  public @Nullable RepLayout own() {
    return own;
  }

  /** Returns the server's fields, which can only be read from the wire. */
  public List<RepField> fields() {
    return fields;
  }

  /** Hands one of the server's fields to this client's, if there is one. */
  public void receive(RepField field, long word, @Nullable Object value, ReceivedFields into) {
    Link link = links[field.index()];
    if (link == null) {
      return;
    }
    build.mismatches.member = link.own.field().qualifiedName();
    try {
      Object adapted = link.adapter.adapt(field.isWord() ? link.sent.frozenOf(word) : value);
      if (adapted != Adapter.LOST) {
        into.receive(link.own, adapted);
      }
    } catch (ValueException unfit) {
      build.report(link.own.field() + " cannot take the server's value: " + unfit.getMessage());
    }
  }

  /** Returns the index of this client's field that has the very type of the server's, or -1. */
  public int twinOf(int index) {
    Link link = index >= 0 && index < links.length ? links[index] : null;
    return link != null && link.isSameType ? link.own.field().index() : -1;
  }

  /** Returns the match of one of the server's RPCs, or null. */
  public @Nullable RpcMatch rpc(SentRpc rpc) {
    return bySentRpc.get(rpc.id());
  }

  /** Returns the match of one of this client's RPCs, or null. */
  public @Nullable RpcMatch rpc(RpcMethod method) {
    return byOwnRpc.get(method);
  }

  private RepField readerOf(Schema.Field field) {
    Shape type = build.shapes.get(field.type());
    boolean isWord = field.encoding() != Schema.Encoding.VALUE;
    return new RepField(
        fields.size(),
        fields.size(),
        Name.of(""),
        "a field of " + name,
        RepCondition.NONE,
        false,
        field.encoding() == Schema.Encoding.PREDICTED_WORD,
        false,
        isWord ? type.wordCodec() : null,
        isWord ? null : type.valueCodec(),
        FieldAccess.NONE,
        null);
  }

  private void linkFields(RepLayout layout, Schema.NetClass mine) {
    int[] partners = NameMatch.members(sent.fieldNames(), mine.fieldNames());
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] >= 0) {
        FrozenField field = new FrozenField(layout.field(partners[i]));
        Shape type = build.shapes.get(sent.fields().get(i).type());
        Adapter adapter = build.mismatches.arriving.between(type, field.shape());
        if (adapter == null) {
          build.mismatches.retyped(field.field().qualifiedName(), type, field.shape());
        } else {
          links[i] =
              new Link(
                  type,
                  field,
                  adapter,
                  field.field().hasQuantizedNumbers() && type.isSameAs(field.shape()));
        }
      }
    }
  }

  private void linkRpcs(Schema.NetClass mine) {
    int[] partners =
        NameMatch.members(build.schema.rpcNames(sent), build.own.schema().rpcNames(mine));
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] >= 0) {
        RpcMethod method = Objects.requireNonNull(build.own.rpcById(mine.rpcs().get(partners[i])));
        RpcMatch match = RpcMatch.of(method, build.rpcAt(sent.rpcs().get(i)), build.mismatches);
        if (match != null) {
          bySentRpc.put(match.id(), match);
          byOwnRpc.put(method, match);
        }
      }
    }
  }
}
