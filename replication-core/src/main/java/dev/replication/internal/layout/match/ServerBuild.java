package dev.replication.internal.layout.match;

import dev.replication.TypeDifference;
import dev.replication.internal.bits.BitReader;
import dev.replication.internal.layout.RepLayout;
import dev.replication.internal.layout.RepLayoutCache;
import dev.replication.internal.layout.schema.Name;
import dev.replication.internal.layout.schema.Schema;
import dev.replication.internal.layout.schema.SchemaFormat;
import dev.replication.internal.layout.value.Adapter;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.layout.value.ValueCodec;
import dev.replication.internal.support.ErrorSink;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of a server that was built from other classes, matched with this client's. */
public final class ServerBuild {
  final Schema schema;
  final List<Shape> shapes;
  final RepLayoutCache own;
  final Mismatches mismatches;

  private final int[] ownClasses;
  private final int[] serverClasses;
  private final @Nullable ClassMatch[] matches;
  private final List<TypeDifference> differences;

  /**
   * Reads the server's description.
   *
   * @param constructed by type, the structs that a client may send, as their constructors make them
   */
  public ServerBuild(
      RepLayoutCache own,
      byte[] description,
      Map<Integer, byte[]> constructed,
      Freezer freezer,
      ErrorSink errors) {
    this.own = own;
    schema = SchemaFormat.read(description);
    shapes = own.shapesOf(schema);
    constructed.forEach(
        (place, bytes) ->
            shapes
                .get(BitReader.atMost(place, shapes.size() - 1, "a constructed type"))
                .readConstructed(new BitReader(bytes), freezer.limits()));
    mismatches = new Mismatches(freezer, errors);
    ownClasses = schema.partnersOfClasses(own.schema());
    serverClasses = new int[own.classCount()];
    Arrays.fill(serverClasses, -1);
    for (int id = 0; id < ownClasses.length; id++) {
      int partner = ownClasses[id];
      if (partner >= 0
          && own.schema().classes().get(partner).base() != schema.classes().get(id).base()) {
        ownClasses[id] = ClassMatch.OTHER_BASE;
      } else if (partner >= 0) {
        serverClasses[partner] = id;
      }
    }
    matches = new ClassMatch[ownClasses.length];
    differences = Differences.list(own.schema(), schema);
  }

  /** Returns how the two builds differ. */
  public List<TypeDifference> differences() {
    return differences;
  }

  /** Returns how many classes the server has. */
  public int classCount() {
    return matches.length;
  }

  /** Returns how many RPCs the server has. */
  public int rpcCount() {
    return schema.rpcs().size();
  }

  /** Returns one of the server's classes. The first call reports what in it has to be skipped. */
  public ClassMatch classAt(int id) {
    ClassMatch match = matches[id];
    if (match == null) {
      match = new ClassMatch(this, schema.classes().get(id), ownClasses[id]);
      matches[id] = match;
    }
    return match;
  }

  /** Returns whether the server has one of this client's classes. */
  public boolean has(RepLayout layout) {
    return serverClasses[layout.classId()] >= 0;
  }

  /** Returns the server's partner of one of this client's classes, or null. */
  public @Nullable ClassMatch partnerOf(@Nullable RepLayout layout) {
    return layout != null && has(layout) ? classAt(serverClasses[layout.classId()]) : null;
  }

  /** Returns the server's simple name for one of this client's classes. */
  public String nameOf(RepLayout layout) {
    return has(layout)
        ? layout.simpleNameAs(
            Name.parse(schema.classes().get(serverClasses[layout.classId()]).name()))
        : layout.name();
  }

  /** Returns one of the server's RPCs. */
  public SentRpc rpcAt(int id) {
    return new SentRpc(
        id, schema.rpcs().get(BitReader.atMost(id, rpcCount() - 1, "an RPC")), shapes);
  }

  /**
   * Returns how to send an input as the server's of some format, or null if that cannot be done.
   */
  public @Nullable InputMatch input(int format, ValueCodec codec) {
    Shape mine = Shape.of(codec);
    for (Schema.Input input : schema.inputs()) {
      if (input.format() == format) {
        Shape theirs = shapes.get(input.type());
        Adapter out = mismatches.inputs.between(mine, theirs);
        Adapter back = mismatches.arriving.between(theirs, mine);
        return out == null || back == null || InputMatch.areUnrelated(mine, theirs)
            ? null
            : new InputMatch(theirs.valueCodec(), out, back);
      }
    }
    return null;
  }

  /** Logs a difference that loses nothing that both builds have, once. */
  public void warn(String problem) {
    mismatches.warn(problem);
  }

  /** Tells the error handler of something that is lost between the builds, once. */
  public void report(String problem) {
    mismatches.report(problem);
  }
}
