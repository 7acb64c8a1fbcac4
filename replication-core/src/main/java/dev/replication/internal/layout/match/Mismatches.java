package dev.replication.internal.layout.match;

import dev.replication.internal.layout.value.Adapters;
import dev.replication.internal.layout.value.Freezer;
import dev.replication.internal.layout.value.Shape;
import dev.replication.internal.support.ErrorSink;
import dev.replication.internal.support.PeerText;
import java.util.HashSet;
import java.util.Set;

/** The adapters of one client, each way, and the reports of what they cannot carry over. */
final class Mismatches {
  /** What arrives loses only the part that does not fit. */
  final Adapters arriving;

  /**
   * The server's game must not get a made-up argument, so these throw {@link UnsendableException}.
   */
  final Adapters leaving;

  /** The field or RPC whose value is arriving. */
  String member = "";

  private final ErrorSink errors;
  private final Set<String> reported = new HashSet<>();

  Mismatches(Freezer freezer, ErrorSink errors) {
    this.errors = errors;
    arriving = new Adapters(freezer, true, new Arriving());
    leaving = new Adapters(freezer, true, new Leaving());
  }

  /** Tells the error handler, once. */
  void report(String problem) {
    if (reported.add(problem)) {
      errors.report(
          null,
          "Adapting to the server's build",
          new IllegalStateException(PeerText.escape(problem)));
    }
  }

  void retyped(String member, Shape server, Shape own) {
    report(
        "%s is %s on the server and %s here, so it is skipped. Give a member a new name when its type changes."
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
              + " exists only on the server, so it reads as null, or is left out of its collection. Update this client.");
    }

    @Override
    public void unfit(Shape from, Shape to) {
      report(
          "In %s, a %s from the server does not fit the %s here, so it is skipped. Update this client."
              .formatted(member, from, to));
    }
  }

  private final class Leaving implements Adapters.Listener {
    @Override
    public void retyped(String member, Shape from, Shape to) {
      Mismatches.this.retyped(member, to, from);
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
