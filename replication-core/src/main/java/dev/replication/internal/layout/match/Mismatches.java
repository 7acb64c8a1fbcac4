package dev.replication.internal.layout.match;

import dev.replication.internal.layout.value.Adapters;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.support.ErrorSink;
import dev.replication.internal.support.Log;
import dev.replication.internal.support.PeerText;
import java.util.HashSet;
import java.util.Set;

/** The adapters of one client, each way, and the reports of what they cannot carry over. */
final class Mismatches {
  private static final Log LOG = new Log(Mismatches.class);

  /** What arrives loses only the part that does not fit. */
  final Adapters arriving;

  /**
   * The server's game must not get a made-up argument, so these throw {@link UnsendableException}.
   */
  final Adapters leaving;

  /** The same, but a number may be clamped: the step then sees it so on both ends. */
  final Adapters inputs;

  /** The field or RPC whose value is arriving. */
  String member = "";

  private final ErrorSink errors;
  private final Set<String> reported = new HashSet<>();

  Mismatches(Freezer freezer, ErrorSink errors) {
    this.errors = errors;
    arriving = new Adapters(freezer, true, new Arriving());
    leaving = new Adapters(freezer, true, new Leaving(true));
    inputs = new Adapters(freezer, true, new Leaving(false));
  }

  /** Tells the error handler, once. */
  void report(String problem) {
    if (reported.add(problem)) {
      errors.report(
          null,
          "Adapting one member to the server's build",
          new IllegalStateException(PeerText.escape(problem)));
    }
  }

  /** Writes to the log, once. */
  void warn(String problem) {
    if (reported.add(problem)) {
      LOG.warn("{}", PeerText.escape(problem));
    }
  }

  void retyped(String member, Shape server, Shape own) {
    report(
        "%s is %s on the server and %s here, so it is skipped. Bring both ends to one build, or keep the old member beside the new one."
            .formatted(member, server, own));
  }

  private final class Arriving implements Adapters.Listener {
    @Override
    public void retyped(String member, Shape from, Shape to) {
      Mismatches.this.retyped(member, from, to);
    }

    @Override
    public void unknown(String name) {
      report(
          name
              + " exists only on the server, so it reads as null, or is left out of its collection. Bring both ends to one build.");
    }

    @Override
    public void unfit(Shape from, Shape to) {
      report(
          "In %s, a %s from the server does not fit the %s here, so it is skipped. Bring both ends to one build."
              .formatted(member, from, to));
    }
  }

  private record Leaving(boolean isExact) implements Adapters.Listener {
    @Override
    public void retyped(String member, Shape from, Shape to) {
      throw new UnsendableException(
          "%s is %s here and %s on the server".formatted(member, from, to));
    }

    @Override
    public void approximated(Shape from, Shape to) {
      if (isExact) {
        throw new UnsendableException(
            "a " + from + " is null or outside the range of the server's " + to);
      }
    }

    @Override
    public void unknown(String name) {
      throw new UnsendableException("the server lacks " + name);
    }

    @Override
    public void unfit(Shape from, Shape to) {
      throw new UnsendableException("a " + from + " does not fit the server's " + to);
    }
  }
}
